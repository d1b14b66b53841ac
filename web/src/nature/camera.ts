import { clamp, wrap } from "../ui/grid";
import { Observable } from "../ui/observable";
import type { View } from "./stream";

export interface Point {
  x: number;
  y: number;
}

/** One of the world's maps. */
export interface MapInfo {
  index: number;
  name: string;
  width: number;
  height: number;
}

/** The server's limit on the width or height of a view, minus room for the margin. */
export const maxViewCells = 1000;
/** This many cells beyond each edge of the canvas are requested too, so that slow panning shows no gaps. */
const requestMargin = 8;
const maxZoom = 48;

/**
 * The part of a map that the canvas shows. Cell coordinates may lie beyond the map's edges, because the map wraps.
 * Pixels are CSS pixels.
 */
export class Camera {
  mapInfo: MapInfo = { index: -1, name: "", width: 1, height: 1 };
  centre: Point = { x: 0, y: 0 };
  width = 0;
  height = 0;
  /** Increases whenever the camera moves. */
  readonly moved = new Observable(0);
  /** Whether the camera follows the inspected bug. It does until the user moves it. */
  following = false;
  private wantedZoom = 1;

  /** The size of a cell in pixels. */
  get zoom(): number {
    const { width, height, mapInfo } = this;
    const minZoom = Math.max(
      mapInfo.width > maxViewCells ? width / maxViewCells : 0,
      mapInfo.height > maxViewCells ? height / maxViewCells : 0,
      Math.min(width / mapInfo.width, height / mapInfo.height),
    );
    return clamp(this.wantedZoom, minZoom, maxZoom);
  }

  /** The map position of the canvas's top left corner. */
  get corner(): Point {
    return { x: this.centre.x - this.width / 2 / this.zoom, y: this.centre.y - this.height / 2 / this.zoom };
  }

  /** Returns the visible cells, plus a margin on each side. */
  view(margin: number): View {
    const { x, y } = this.corner;
    const cells = (pixels: number) => Math.ceil(pixels / this.zoom) + 1 + 2 * margin;
    return {
      map: this.mapInfo.name,
      x: Math.floor(x) - margin,
      y: Math.floor(y) - margin,
      width: cells(this.width),
      height: cells(this.height),
    };
  }

  /** Returns the cells to request. The canvas may show a map several times over, but each cell is needed only once. */
  requestedView(): View {
    const view = this.view(requestMargin);
    return {
      ...view,
      width: Math.min(view.width, this.mapInfo.width),
      height: Math.min(view.height, this.mapInfo.height),
    };
  }

  /** Returns the cell under a pixel, by default the centre one. */
  cellAt(pixel: Point = { x: this.width / 2, y: this.height / 2 }): Point {
    const { x, y } = this.corner;
    return this.onMap({ x: Math.floor(x + pixel.x / this.zoom), y: Math.floor(y + pixel.y / this.zoom) });
  }

  onMap({ x, y }: Point): Point {
    return { x: wrap(x, this.mapInfo.width), y: wrap(y, this.mapInfo.height) };
  }

  /**
   * Returns the pixel at a cell's top left corner. A wrapped map can show a cell several times, so this picks the
   * copy that is nearest to `near`.
   */
  pixelOf(cell: Point, near: Point = { x: this.width / 2, y: this.height / 2 }): Point {
    const { corner, zoom, mapInfo } = this;
    const nearest = (at: number, target: number, size: number) =>
      zoom * (at + size * Math.round((target / zoom - at) / size));
    return {
      x: nearest(cell.x - corner.x, near.x, mapInfo.width),
      y: nearest(cell.y - corner.y, near.y, mapInfo.height),
    };
  }

  resize(width: number, height: number): void {
    this.width = width;
    this.height = height;
    this.pan(0, 0);
  }

  show(mapInfo: MapInfo, cell: Point, zoom = this.wantedZoom): void {
    this.following = false;
    this.mapInfo = mapInfo;
    this.centre = { x: cell.x + 0.5, y: cell.y + 0.5 };
    this.wantedZoom = zoom;
    this.pan(0, 0);
  }

  showAll(): void {
    this.show(this.mapInfo, { x: this.mapInfo.width / 2 - 0.5, y: this.mapInfo.height / 2 - 0.5 }, 0);
  }

  /** Moves part of the way towards a cell, if it is outside the middle half of the canvas. */
  easeTowards(cell: Point): void {
    const pixel = this.pixelOf(cell);
    const panDistance = (at: number, size: number) => (at - clamp(at, size / 4, (3 * size) / 4)) / this.zoom / 8;
    const dx = panDistance(pixel.x, this.width);
    const dy = panDistance(pixel.y, this.height);
    if (Math.hypot(dx, dy) * this.zoom > 0.5) this.pan(dx, dy);
  }

  /** Moves the camera by a number of cells, and notifies subscribers. */
  pan(dx: number, dy: number): void {
    this.centre = this.onMap({ x: this.centre.x + dx, y: this.centre.y + dy });
    this.moved.set(this.moved.value + 1);
  }

  /** Zooms around a pixel, which keeps showing the same point of the map. */
  zoomBy(factor: number, pixel: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const before = this.zoom;
    this.wantedZoom = before * factor;
    const shift = 1 / before - 1 / this.zoom;
    this.pan((pixel.x - this.width / 2) * shift, (pixel.y - this.height / 2) * shift);
  }
}
