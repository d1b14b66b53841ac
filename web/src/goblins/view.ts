import { wrap } from "../ui/grid";
import type { Film, Frame } from "./film";

export interface Place {
  x: number;
  y: number;
}

/** The part of the map that is shown, from its top left cell. It may run over the map's edges, as those join. */
export interface View extends Place {
  columns: number;
  rows: number;
}

export interface Scene {
  film: Film;
  frame: Frame;
  view: View;
  /** The tribe that stands out from the others, or -1. */
  chosen: number;
}

export function viewOf({ width, height }: Film, zoom: number, centre: Place): View {
  if (zoom === 1) return { x: 0, y: 0, columns: width, rows: height };
  const [columns, rows] = [Math.round(width / zoom), Math.round(height / zoom)];
  return { x: wrap(centre.x - (columns >> 1), width), y: wrap(centre.y - (rows >> 1), height), columns, rows };
}

/** Where a cell of the map stands in the view, if it does. */
export function within(film: Film, view: View, cell: Place): Place | undefined {
  const [x, y] = [wrap(cell.x - view.x, film.width), wrap(cell.y - view.y, film.height)];
  return x < view.columns && y < view.rows ? { x, y } : undefined;
}

/** The cell of the map at a place in the view. */
export function cellAt(film: Film, view: View, x: number, y: number): Place {
  return { x: wrap(view.x + x, film.width), y: wrap(view.y + y, film.height) };
}
