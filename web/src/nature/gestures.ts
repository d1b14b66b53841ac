import { arrowSteps, clamp } from "../ui/grid";
import type { Camera, Point } from "./camera";

interface GestureListener {
  /** Called with the pixel under the mouse, or with none when the mouse leaves. */
  hover: (pixel?: Point) => void;
  /** Called for a click, a tap or the Enter key. */
  applyTool: (cell: Point) => void;
}

export const zoomStep = 1.5;
/** A press that moves fewer pixels than this is a tap, not a drag. */
const tapTolerance = 6;
/** How many pixels an arrow key moves. */
const keyPanPixels = 48;

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Moves the camera in response to the mouse, touch and the keyboard, until the signal is aborted. */
export function listenForGestures(
  canvas: HTMLElement,
  camera: Camera,
  listener: GestureListener,
  signal: AbortSignal,
): void {
  const pointers = new Map<number, Point>();
  let tap: Point | undefined;
  const on = <K extends keyof HTMLElementEventMap>(type: K, handle: (event: HTMLElementEventMap[K]) => void) =>
    canvas.addEventListener(type, handle, { signal, passive: false });
  const pixelOf = (event: MouseEvent): Point => {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const pan = (dx: number, dy: number) => {
    camera.following = false;
    camera.pan(dx, dy);
  };

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    tap = pointers.size === 1 ? pixelOf(event) : undefined;
  });
  on("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = pixelOf(event);
    if (event.pointerType !== "touch") listener.hover(to);
    if (!from || (tap && distance(tap, to) < tapTolerance)) return;
    tap = undefined;
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((pointer) => pointer !== to);
    const scale = camera.zoom * pointers.size;
    pan((from.x - to.x) / scale, (from.y - to.y) / scale);
    if (other && distance(from, other) > 0) {
      camera.zoomBy(distance(to, other) / distance(from, other), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    }
  });
  on("pointerup", (event) => {
    const wasDown = pointers.delete(event.pointerId);
    if (wasDown && tap) listener.applyTool(camera.cellAt(tap));
  });
  on("pointercancel", (event) => pointers.delete(event.pointerId));
  on("pointerleave", () => listener.hover());
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 33);
    // A pinch on a trackpad arrives as a wheel event with Ctrl set, and in smaller steps.
    camera.zoomBy(2 ** -clamp(pixels / (event.ctrlKey ? 70 : 300), -0.6, 0.6), pixelOf(event));
  });
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = arrowSteps[event.key];
    const cells = event.shiftKey ? 1 : Math.ceil(keyPanPixels / camera.zoom);
    if (arrow) pan(arrow[0] * cells, arrow[1] * cells);
    else if (event.key === "+" || event.key === "=") camera.zoomBy(zoomStep);
    else if (event.key === "-") camera.zoomBy(1 / zoomStep);
    else if (event.key === "0") camera.showAll();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) listener.applyTool(camera.cellAt());
    event.preventDefault();
    listener.hover();
  });
}
