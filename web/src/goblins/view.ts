import { wrap } from "../ui/grid";
import type { Frame, Replay } from "./replay";

export interface Point {
  x: number;
  y: number;
}

/** The visible part of the map; x and y are its top left cell. It may cross the map's edges, because the map wraps. */
export interface View extends Point {
  columns: number;
  rows: number;
}

export interface Scene {
  replay: Replay;
  frame: Frame;
  view: View;
  /** The index of the highlighted tribe, or -1. */
  selected: number;
}

export function viewOf({ width, height }: Replay, zoom: number, centre: Point): View {
  if (zoom === 1) return { x: 0, y: 0, columns: width, rows: height };
  const columns = Math.round(width / zoom);
  const rows = Math.round(height / zoom);
  return { x: wrap(centre.x - (columns >> 1), width), y: wrap(centre.y - (rows >> 1), height), columns, rows };
}

/** Converts a map cell to its position in the view, or returns undefined if it is not visible. */
export function positionInView(replay: Replay, view: View, cell: Point): Point | undefined {
  const x = wrap(cell.x - view.x, replay.width);
  const y = wrap(cell.y - view.y, replay.height);
  return x < view.columns && y < view.rows ? { x, y } : undefined;
}

/** Converts a position in the view to a map cell. */
export function cellAt(replay: Replay, view: View, x: number, y: number): Point {
  return { x: wrap(view.x + x, replay.width), y: wrap(view.y + y, replay.height) };
}
