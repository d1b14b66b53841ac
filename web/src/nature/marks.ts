// What is drawn over the map, in the pixels of CSS.
import type { Camera, Point } from "./camera";
import type { Palette } from "./palette";
import type { Pen } from "./sprites";
import type { Footprint } from "./tools";

/** Marks where the map's edges meet. */
export function drawSeams(pen: Pen, camera: Camera, palette: Palette): void {
  const { corner, zoom, land, width, height } = camera;
  const path = new Path2D();
  const first = (at: number, size: number) => (Math.ceil(at / size) * size - at) * zoom;
  for (let x = first(corner.x, land.width); x < width; x += land.width * zoom) path.rect(Math.round(x), 0, 1, height);
  for (let y = first(corner.y, land.height); y < height; y += land.height * zoom) path.rect(0, Math.round(y), width, 1);
  pen.fillStyle = `${palette.ink}55`;
  pen.fill(path);
}

/** A line that shows on any ground. */
function outline(pen: Pen, path: Path2D, palette: Palette): void {
  for (const [colour, width] of [
    [palette.bare[0] ?? "", 4],
    [palette.ink, 1.5],
  ] as const) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke(path);
  }
}

/** Shows what the tool would do at the pixel that is pointed at, or in the middle. */
export function drawAim(pen: Pen, camera: Camera, palette: Palette, footprint: Footprint, pixel?: Point): void {
  const { zoom } = camera;
  const cell = camera.pixelOf(camera.cellAt(pixel), pixel);
  const [x, y] = [cell.x - footprint.grip.x * zoom, cell.y - footprint.grip.y * zoom];
  pen.fillStyle = `${palette.treeLight}b0`;
  for (const tree of footprint.trees) pen.fillRect(x + tree.x * zoom, y + tree.y * zoom, zoom, zoom);
  const path = new Path2D();
  path.roundRect(x - 2, y - 2, footprint.width * zoom + 4, footprint.height * zoom + 4, 3);
  outline(pen, path, palette);
}

/** Puts brackets round the bug that is inspected. */
export function drawQuarry(pen: Pen, camera: Camera, palette: Palette, cell: Point): void {
  const { x, y } = camera.pixelOf({ x: cell.x + 0.5, y: cell.y + 0.5 });
  const path = new Path2D();
  const radius = Math.max(10, 1.15 * camera.zoom);
  for (let quarter = 0.2; quarter < 4; quarter++) {
    const from = (quarter * Math.PI) / 2;
    path.moveTo(x + radius * Math.cos(from), y + radius * Math.sin(from));
    path.arc(x, y, radius, from, from + 0.3 * Math.PI);
  }
  outline(pen, path, palette);
}
