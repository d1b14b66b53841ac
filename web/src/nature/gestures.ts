import { arrows, clamp } from "../ui/grid";
import type { Camera, Point } from "./camera";

interface Listener {
  /** The pixel that the mouse is over, if it is. */
  hover: (pixel?: Point) => void;
  /** A click, a tap or Enter. */
  use: (cell: Point) => void;
}

export const zoomStep = 1.5;
/** A press that strays fewer pixels than this is a tap. */
const slop = 6;
/** How many pixels an arrow key moves. */
const stride = 48;

const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Lets a mouse, fingers and keys move the camera, until the signal aborts. */
export function listenForGestures(canvas: HTMLElement, camera: Camera, listener: Listener, signal: AbortSignal): void {
  const fingers = new Map<number, Point>();
  let tap: Point | undefined;
  const on = <K extends keyof HTMLElementEventMap>(type: K, handle: (event: HTMLElementEventMap[K]) => void) =>
    canvas.addEventListener(type, handle, { signal, passive: false });
  const pixelOf = (event: MouseEvent): Point => {
    const box = canvas.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const go = (across: number, down: number) => {
    camera.tailing = false;
    camera.pan(across, down);
  };

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixelOf(event));
    tap = fingers.size === 1 ? pixelOf(event) : undefined;
  });
  on("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), pixelOf(event)];
    if (event.pointerType !== "touch") listener.hover(to);
    if (!from || (tap && apart(tap, to) < slop)) return;
    tap = undefined;
    fingers.set(event.pointerId, to);
    const other = [...fingers.values()].find((finger) => finger !== to);
    const scale = camera.zoom * fingers.size;
    go((from.x - to.x) / scale, (from.y - to.y) / scale);
    if (other && apart(from, other) > 0) {
      camera.zoomBy(apart(to, other) / apart(from, other), { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    }
  });
  on("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && tap) listener.use(camera.cellAt(tap));
  });
  on("pointercancel", (event) => fingers.delete(event.pointerId));
  on("pointerleave", () => listener.hover());
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 33);
    // A trackpad's pinch comes as a wheel with Ctrl, in smaller steps.
    camera.zoomBy(2 ** -clamp(pixels / (event.ctrlKey ? 70 : 300), -0.6, 0.6), pixelOf(event));
  });
  on("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = arrows[event.key];
    const cells = event.shiftKey ? 1 : Math.ceil(stride / camera.zoom);
    if (arrow) go(arrow[0] * cells, arrow[1] * cells);
    else if (event.key === "+" || event.key === "=") camera.zoomBy(zoomStep);
    else if (event.key === "-") camera.zoomBy(1 / zoomStep);
    else if (event.key === "0") camera.showAll();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) listener.use(camera.cellAt());
    event.preventDefault();
    listener.hover();
  });
}
