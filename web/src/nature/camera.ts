import { clamp, wrap } from "../ui/grid";
import { Shared } from "../ui/shared";
import type { View } from "./feed";

export interface Point {
  x: number;
  y: number;
}

export interface Land {
  index: number;
  name: string;
  width: number;
  height: number;
}

/** The server's limit on a view's side, less the margin. */
const mostCells = 1000;
/** Cells beyond the edge of the canvas are asked for too, so that a slow pan finds them there. */
const usualMargin = 8;
const closest = 48;

/** Which part of which map the canvas shows. Cells count on beyond the map's edges, and pixels are those of CSS. */
export class Camera {
  land: Land = { index: -1, name: "", width: 1, height: 1 };
  centre: Point = { x: 0, y: 0 };
  width = 0;
  height = 0;
  /** Counts its moves. */
  readonly moved = new Shared(0);
  /** Whether it keeps the inspected bug in sight, as it does until the user goes elsewhere. */
  tailing = false;
  private wantedZoom = 1;

  /** Pixels a cell. */
  get zoom(): number {
    const { width, height, land } = this;
    const farthest = Math.max(width / mostCells, height / mostCells, Math.min(width / land.width, height / land.height));
    return clamp(this.wantedZoom, farthest, closest);
  }

  /** Where the canvas's north-west corner is. */
  get corner(): Point {
    return { x: this.centre.x - this.width / 2 / this.zoom, y: this.centre.y - this.height / 2 / this.zoom };
  }

  /** The cells on the canvas, and some more on each side. */
  view(margin = usualMargin): View {
    const { x, y } = this.corner;
    const cells = (pixels: number) => Math.min(Math.ceil(pixels / this.zoom), mostCells) + 1 + 2 * margin;
    return {
      map: this.land.name,
      x: Math.floor(x) - margin,
      y: Math.floor(y) - margin,
      width: cells(this.width),
      height: cells(this.height),
    };
  }

  /** The cell under a pixel, or in the middle. */
  cellAt(pixel: Point = { x: this.width / 2, y: this.height / 2 }): Point {
    const { x, y } = this.corner;
    return this.onMap({ x: Math.floor(x + pixel.x / this.zoom), y: Math.floor(y + pixel.y / this.zoom) });
  }

  onMap({ x, y }: Point): Point {
    return { x: wrap(x, this.land.width), y: wrap(y, this.land.height) };
  }

  /** The north-west pixel of a cell, where it shows nearest to a pixel, or to the middle. */
  pixelOf(cell: Point, near: Point = { x: this.width / 2, y: this.height / 2 }): Point {
    const { corner, zoom, land } = this;
    const nearest = (at: number, aim: number, size: number) => zoom * (at + size * Math.round((aim / zoom - at) / size));
    return { x: nearest(cell.x - corner.x, near.x, land.width), y: nearest(cell.y - corner.y, near.y, land.height) };
  }

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.pan(0, 0);
  }

  show(land: Land, cell: Point, zoom = this.wantedZoom): void {
    this.tailing = false;
    this.land = land;
    this.centre = { x: cell.x + 0.5, y: cell.y + 0.5 };
    this.wantedZoom = zoom;
    this.pan(0, 0);
  }

  showAll(): void {
    this.show(this.land, { x: this.land.width / 2 - 0.5, y: this.land.height / 2 - 0.5 }, 0);
  }

  /** Eases towards a cell that is out of the canvas's middle half. */
  tail(cell: Point): void {
    const pixel = this.pixelOf(cell);
    const pull = (at: number, size: number) => (at - clamp(at, size / 4, (3 * size) / 4)) / this.zoom / 8;
    const [across, down] = [pull(pixel.x, this.width), pull(pixel.y, this.height)];
    if (Math.hypot(across, down) * this.zoom > 0.5) this.pan(across, down);
  }

  /** Moves by some cells. */
  pan(across: number, down: number): void {
    this.centre = this.onMap({ x: this.centre.x + across, y: this.centre.y + down });
    this.moved.set(this.moved.value + 1);
  }

  /** Zooms so that what is under a pixel stays there. */
  zoomBy(factor: number, pixel: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const before = this.zoom;
    this.wantedZoom = before * factor;
    const shift = 1 / before - 1 / this.zoom;
    this.pan((pixel.x - this.width / 2) * shift, (pixel.y - this.height / 2) * shift);
  }
}
