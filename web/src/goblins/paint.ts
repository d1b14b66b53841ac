import { colourOf } from "../ui/colours";
import { cellsOf, colony, kindOf, ownerOf, populationOf, scorched, village } from "./film";
import { paintNames } from "./labels";
import type { Scene, View } from "./view";

type Pen = CanvasRenderingContext2D;
type Colour = [number, number, number];

function channelsOf(hex: string): Colour {
  const rgb = Number.parseInt(hex.trim().slice(1), 16);
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

/** Draws a week on a canvas that is so many CSS pixels wide. */
export function paint(canvas: HTMLCanvasElement, width: number, scene: Scene): void {
  const { columns, rows } = scene.view;
  // Cells get whole pixels, so that all are alike. The browser then fits the canvas to its box.
  const side = Math.max(Math.round((width * Math.max(devicePixelRatio, 1.5)) / columns), 1);
  if (canvas.width !== columns * side || canvas.height !== rows * side)
    Object.assign(canvas, { width: columns * side, height: rows * side });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const cells = cellsInView(scene);
  const pixel = columns / width; // a CSS pixel, in cells
  pen.setTransform(side, 0, 0, side, 0, 0);
  paintLand(pen, cells, scene);
  if (pixel < 1 / 6) paintGrid(pen, scene.view, 1 / side);
  paintColonies(pen, cells, scene);
  paintBorders(pen, cells, scene, pixel);
  pen.setTransform(side * pixel, 0, 0, side * pixel, 0, 0);
  paintNames(pen, cells, scene, 1 / pixel);
}

function cellsInView({ film, frame, view }: Scene): Uint32Array {
  const all = cellsOf(frame);
  return new Uint32Array(view.columns * view.rows).map((_, i) => {
    const [x, y] = [view.x + (i % view.columns), view.y + Math.floor(i / view.columns)];
    return all[(y % film.height) * film.width + (x % film.width)] ?? 0;
  });
}

const land = document.createElement("canvas");

/** A village's colour deepens as it fills. */
function paintLand(pen: Pen, cells: Uint32Array, { film, frame, view, chosen }: Scene) {
  const [wild, burnt] = [channelsOf(colourOf("--wilderness")), channelsOf(colourOf("--scorched"))];
  const colours = film.tribes.map((tribe) => channelsOf(tribe.colour));
  const image = new ImageData(view.columns, view.rows);
  cells.forEach((cell, i) => {
    const [kind, owner] = [kindOf(cell), ownerOf(cell)];
    const colour = kind === scorched ? burnt : (colours[owner] ?? wild);
    let depth =
      kind === village ? 0.42 + (0.58 * populationOf(cell)) / (frame.tribes[owner]?.cap ?? 1) : kind === colony ? 0.14 : 1;
    if (chosen >= 0 && owner >= 0 && owner !== chosen) depth *= 0.68;
    image.data[4 * i] = wild[0] + depth * (colour[0] - wild[0]);
    image.data[4 * i + 1] = wild[1] + depth * (colour[1] - wild[1]);
    image.data[4 * i + 2] = wild[2] + depth * (colour[2] - wild[2]);
    image.data[4 * i + 3] = 255;
  });
  Object.assign(land, { width: view.columns, height: view.rows }).getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(land, 0, 0);
}

function paintGrid(pen: Pen, { columns, rows }: View, thickness: number) {
  pen.fillStyle = "#00000016";
  for (let x = 1; x < columns; x++) pen.fillRect(x, 0, thickness, rows);
  for (let y = 1; y < rows; y++) pen.fillRect(0, y, columns, thickness);
}

function paintColonies(pen: Pen, cells: Uint32Array, { film, view }: Scene) {
  cells.forEach((cell, i) => {
    if (kindOf(cell) !== colony) return;
    const size = 0.24 + 0.1 * Math.sqrt(populationOf(cell));
    pen.fillStyle = film.tribes[ownerOf(cell)]?.colour ?? "";
    pen.fillRect((i % view.columns) + (1 - size) / 2, Math.floor(i / view.columns) + (1 - size) / 2, size, size);
  });
}

/** Outlines each tribe's land, and the chosen one's boldly. */
function paintBorders(pen: Pen, cells: Uint32Array, { view: { columns }, chosen }: Scene, pixel: number) {
  const [thin, bold] = [Math.min(pixel, 0.25), Math.min(2.5 * pixel, 0.6)];
  const outline = (colour: string, thickness: number, sideOf: (owner: number) => number) => {
    pen.fillStyle = colour;
    cells.forEach((cell, i) => {
      const [x, y, side] = [i % columns, Math.floor(i / columns), sideOf(ownerOf(cell))];
      if (x > 0 && sideOf(ownerOf(cells[i - 1] ?? 0)) !== side)
        pen.fillRect(x - thickness / 2, y - thickness / 2, thickness, 1 + thickness);
      if (y > 0 && sideOf(ownerOf(cells[i - columns] ?? 0)) !== side)
        pen.fillRect(x - thickness / 2, y - thickness / 2, 1 + thickness, thickness);
    });
  };
  if (pixel < 1 / 3) outline(`${colourOf("--scorched")}b0`, thin, (owner) => owner);
  if (chosen >= 0) outline(colourOf("--ink"), bold, (owner) => Number(owner === chosen));
}
