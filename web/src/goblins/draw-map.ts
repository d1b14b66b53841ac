import { clamp, wrap } from "../ui/grid";
import { resolveColour } from "../ui/theme";
import { cellsOf, colony, kindOf, ownerOf, populationOf, scorched, village } from "./replay";
import type { Point, Scene, View } from "./view";

type Rgb = [number, number, number];

function parseHexColour(hex: string): Rgb {
  const rgb = Number.parseInt(hex.trim().slice(1), 16);
  return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

/** Draws one week of a game on a canvas that is `width` CSS pixels wide. */
export function drawMap(canvas: HTMLCanvasElement, width: number, scene: Scene): void {
  const { columns, rows } = scene.view;
  // Give each cell a whole number of pixels, so that all are the same size. The browser scales the canvas to fit.
  const side = Math.max(Math.round((width * Math.max(devicePixelRatio, 1.5)) / columns), 1);
  if (canvas.width !== columns * side || canvas.height !== rows * side) {
    canvas.width = columns * side;
    canvas.height = rows * side;
  }
  const ctx = canvas.getContext("2d");
  if (!ctx) return;
  const cells = cellsInView(scene);
  const pixel = columns / width; // the size of a CSS pixel, in cells
  ctx.setTransform(side, 0, 0, side, 0, 0);
  drawLand(ctx, cells, scene);
  if (pixel < 1 / 6) drawGrid(ctx, scene.view, 1 / side);
  drawColonies(ctx, cells, scene);
  drawBorders(ctx, cells, scene, pixel);
  ctx.setTransform(side * pixel, 0, 0, side * pixel, 0, 0);
  drawNames(ctx, cells, scene, 1 / pixel);
}

function cellsInView({ replay, frame, view }: Scene): Uint32Array {
  const all = cellsOf(frame);
  return new Uint32Array(view.columns * view.rows).map((_, i) => {
    const x = view.x + (i % view.columns);
    const y = view.y + Math.floor(i / view.columns);
    return all[(y % replay.height) * replay.width + (x % replay.width)] ?? 0;
  });
}

/** An offscreen canvas with one pixel for each cell. */
const landCanvas = document.createElement("canvas");

/** Fills each cell with its colour. A village's colour gets stronger as its population nears the cap. */
function drawLand(ctx: CanvasRenderingContext2D, cells: Uint32Array, { replay, frame, view, selected }: Scene) {
  const wilderness = parseHexColour(resolveColour("--wilderness"));
  const scorchedColour = parseHexColour(resolveColour("--scorched"));
  const colours = replay.tribes.map((tribe) => parseHexColour(tribe.colour));
  const image = new ImageData(view.columns, view.rows);
  cells.forEach((cell, i) => {
    const kind = kindOf(cell);
    const owner = ownerOf(cell);
    const colour = kind === scorched ? scorchedColour : (colours[owner] ?? wilderness);
    let opacity = 1;
    if (kind === village) opacity = 0.42 + (0.58 * populationOf(cell)) / (frame.tribes[owner]?.cap ?? 1);
    if (kind === colony) opacity = 0.14;
    if (selected >= 0 && owner >= 0 && owner !== selected) opacity *= 0.68;
    image.data[4 * i] = wilderness[0] + opacity * (colour[0] - wilderness[0]);
    image.data[4 * i + 1] = wilderness[1] + opacity * (colour[1] - wilderness[1]);
    image.data[4 * i + 2] = wilderness[2] + opacity * (colour[2] - wilderness[2]);
    image.data[4 * i + 3] = 255;
  });
  landCanvas.width = view.columns;
  landCanvas.height = view.rows;
  landCanvas.getContext("2d")?.putImageData(image, 0, 0);
  ctx.imageSmoothingEnabled = false;
  ctx.drawImage(landCanvas, 0, 0);
}

function drawGrid(ctx: CanvasRenderingContext2D, { columns, rows }: View, thickness: number) {
  ctx.fillStyle = "#00000016";
  for (let x = 1; x < columns; x++) ctx.fillRect(x, 0, thickness, rows);
  for (let y = 1; y < rows; y++) ctx.fillRect(0, y, columns, thickness);
}

function drawColonies(ctx: CanvasRenderingContext2D, cells: Uint32Array, { replay, view }: Scene) {
  cells.forEach((cell, i) => {
    if (kindOf(cell) !== colony) return;
    const size = 0.24 + 0.1 * Math.sqrt(populationOf(cell));
    ctx.fillStyle = replay.tribes[ownerOf(cell)]?.colour ?? "";
    ctx.fillRect((i % view.columns) + (1 - size) / 2, Math.floor(i / view.columns) + (1 - size) / 2, size, size);
  });
}

/** Outlines each tribe's land, with a thicker line for the selected tribe. */
function drawBorders(
  ctx: CanvasRenderingContext2D,
  cells: Uint32Array,
  { view: { columns }, selected }: Scene,
  pixel: number,
) {
  const thin = Math.min(pixel, 0.25);
  const bold = Math.min(2.5 * pixel, 0.6);
  const outline = (colour: string, thickness: number, sideOf: (owner: number) => number) => {
    ctx.fillStyle = colour;
    cells.forEach((cell, i) => {
      const x = i % columns;
      const y = Math.floor(i / columns);
      const side = sideOf(ownerOf(cell));
      if (x > 0 && sideOf(ownerOf(cells[i - 1] ?? 0)) !== side) {
        ctx.fillRect(x - thickness / 2, y - thickness / 2, thickness, 1 + thickness);
      }
      if (y > 0 && sideOf(ownerOf(cells[i - columns] ?? 0)) !== side) {
        ctx.fillRect(x - thickness / 2, y - thickness / 2, 1 + thickness, thickness);
      }
    });
  };
  if (pixel < 1 / 3) outline(`${resolveColour("--scorched")}b0`, thin, (owner) => owner);
  if (selected >= 0) outline(resolveColour("--text"), bold, (owner) => Number(owner === selected));
}

/**
 * Finds where to put each visible tribe's name: on the visible cell of the tribe that is nearest to its first
 * village.
 */
function labelPositions(cells: Uint32Array, { replay, view }: Scene): Map<number, Point> {
  const positions = new Map<number, Point & { distance: number }>();
  const wrappedDistance = (a: number, b: number, size: number) => Math.min(wrap(a - b, size), wrap(b - a, size));
  cells.forEach((cell, i) => {
    const owner = ownerOf(cell);
    const home = owner < 0 ? undefined : replay.tribes[owner];
    const best = positions.get(owner)?.distance ?? Number.POSITIVE_INFINITY;
    if (!home || best === 0) return;
    const x = i % view.columns;
    const y = Math.floor(i / view.columns);
    const distance =
      wrappedDistance(view.x + x, home.x, replay.width) ** 2 + wrappedDistance(view.y + y, home.y, replay.height) ** 2;
    if (distance < best) positions.set(owner, { x, y, distance });
  });
  return positions;
}

/** A name would cover a tribe with fewer cells than this, so it is drawn above the tribe instead. */
const minCellsUnderName = 26;
/** Names are drawn only if an equal share of the map is at least this many CSS pixels wide. */
const minWidthForNames = 56;

function topOfLand(cells: Uint32Array, columns: number, { x, y }: Point): number {
  const ownerAt = (row: number) => ownerOf(cells[row * columns + x] ?? 0);
  let top = y;
  while (ownerAt(top - 1) === ownerAt(y)) top--;
  return top;
}

/** Draws as many tribes' names as fit without overlapping. The selected tribe comes first, and then the largest. */
function drawNames(ctx: CanvasRenderingContext2D, cells: Uint32Array, scene: Scene, cellSize: number) {
  const { replay, frame, view, selected } = scene;
  const shareWidth = cellSize * Math.sqrt((replay.width * replay.height) / replay.tribes.length);
  const size = clamp(Math.round(shareWidth / 10), 10, 13);
  const priority = (tribe: number) => (tribe === selected ? Number.MAX_VALUE : (frame.tribes[tribe]?.cells ?? 0));
  const positions = [...labelPositions(cells, scene)].filter(
    ([tribe]) => shareWidth >= minWidthForNames || tribe === selected,
  );
  const taken: DOMRect[] = [];
  ctx.font = `600 ${size}px system-ui, sans-serif`;
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  for (const [tribe, position] of positions.sort(([a], [b]) => priority(b) - priority(a))) {
    const name = replay.tribes[tribe]?.name ?? "";
    const lines = ctx.measureText(name).width > shareWidth - 14 ? name.split(/ (.*)/, 2) : [name];
    const textWidth = Math.max(...lines.map((line) => ctx.measureText(line).width));
    const width = Math.min(textWidth + 8, Math.max(shareWidth, 120));
    const height = lines.length * (size + 1) + 4;
    const left = clamp((position.x + 0.5) * cellSize - width / 2, 2, view.columns * cellSize - width - 2);
    const isSmall = (frame.tribes[tribe]?.cells ?? 0) < minCellsUnderName || shareWidth < minWidthForNames;
    const top = isSmall
      ? topOfLand(cells, view.columns, position) * cellSize - height - 2
      : (position.y + 0.5) * cellSize - height / 2;
    const box = new DOMRect(left, clamp(top, 2, view.rows * cellSize - height - 2), width, height);
    if (taken.some((other) => overlaps(box, other))) continue;
    taken.push(box);
    ctx.fillStyle = `${resolveColour("--card-bg")}d8`;
    ctx.beginPath();
    ctx.roundRect(box.x, box.y, width, height, 4);
    ctx.fill();
    ctx.fillStyle = resolveColour("--text");
    for (const [i, line] of lines.entries()) {
      ctx.fillText(line, box.x + width / 2, box.y + 2.5 + (i + 0.5) * (size + 1), width - 8);
    }
  }
}

function overlaps(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
