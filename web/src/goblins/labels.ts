import { colourOf } from "../ui/colours";
import { clamp, wrap } from "../ui/grid";
import { ownerOf } from "./film";
import type { Place, Scene } from "./view";

/** Finds for each tribe in view its cell that is nearest to its first village. */
function seatsOf(cells: Uint32Array, { film, view }: Scene): Map<number, Place> {
  const seats = new Map<number, Place & { distance: number }>();
  const apart = (a: number, b: number, size: number) => Math.min(wrap(a - b, size), wrap(b - a, size));
  cells.forEach((cell, i) => {
    const owner = ownerOf(cell);
    const home = owner < 0 ? undefined : film.tribes[owner];
    const best = seats.get(owner)?.distance ?? Number.POSITIVE_INFINITY;
    if (!home || best === 0) return;
    const [x, y] = [i % view.columns, Math.floor(i / view.columns)];
    const distance = apart(view.x + x, home.x, film.width) ** 2 + apart(view.y + y, home.y, film.height) ** 2;
    if (distance < best) seats.set(owner, { x, y, distance });
  });
  return seats;
}

/** A name would hide a tribe with fewer cells than these, so it goes above them. */
const fewCells = 26;
/** In CSS pixels, across a tribe's share of the map. */
const roomForName = 56;

function topOfLand(cells: Uint32Array, columns: number, { x, y }: Place): number {
  const ownerAt = (row: number) => ownerOf(cells[row * columns + x] ?? 0);
  let top = y;
  while (ownerAt(top - 1) === ownerAt(y)) top--;
  return top;
}

/** Names as many tribes as there is room for, the chosen one and the largest first. */
export function paintNames(pen: CanvasRenderingContext2D, cells: Uint32Array, scene: Scene, side: number) {
  const { film, frame, view, chosen } = scene;
  const homeSide = side * Math.sqrt((film.width * film.height) / film.tribes.length);
  const size = clamp(Math.round(homeSide / 10), 10, 13);
  const weight = (tribe: number) => (tribe === chosen ? Number.MAX_VALUE : (frame.tribes[tribe]?.cells ?? 0));
  const seats = [...seatsOf(cells, scene)].filter(([tribe]) => homeSide >= roomForName || tribe === chosen);
  const taken: DOMRect[] = [];
  Object.assign(pen, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (const [tribe, seat] of seats.sort(([a], [b]) => weight(b) - weight(a))) {
    const name = film.tribes[tribe]?.name ?? "";
    const lines = pen.measureText(name).width > homeSide - 14 ? name.split(/ (.*)/, 2) : [name];
    const width = Math.min(Math.max(...lines.map((line) => pen.measureText(line).width)) + 8, Math.max(homeSide, 120));
    const height = lines.length * (size + 1) + 4;
    const left = clamp((seat.x + 0.5) * side - width / 2, 2, view.columns * side - width - 2);
    const isSmall = (frame.tribes[tribe]?.cells ?? 0) < fewCells || homeSide < roomForName;
    const top = isSmall ? topOfLand(cells, view.columns, seat) * side - height - 2 : (seat.y + 0.5) * side - height / 2;
    const box = new DOMRect(left, clamp(top, 2, view.rows * side - height - 2), width, height);
    if (
      taken.some((other) => other.left < box.right && box.left < other.right && other.top < box.bottom && box.top < other.bottom)
    )
      continue;
    taken.push(box);
    pen.fillStyle = `${colourOf("--card")}d8`;
    pen.beginPath();
    pen.roundRect(box.x, box.y, width, height, 4);
    pen.fill();
    pen.fillStyle = colourOf("--ink");
    for (const [i, line] of lines.entries())
      pen.fillText(line, box.x + width / 2, box.y + 2.5 + (i + 0.5) * (size + 1), width - 8);
  }
}
