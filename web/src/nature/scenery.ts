import { wrap } from "../ui/grid";
import type { Camera } from "./camera";
import { isReleased, type Palette } from "./palette";
import { bugSpread, newPen, type Pen, Sprites } from "./sprites";
import { colourOf, inTile, type Mirror, rock, stepped, type Tile, tileSide, tree, ways } from "./wire";

/** From this many pixels a cell, things have shapes. Below it each is a square. */
const nearZoom = 6;

interface Walker {
  column: number;
  row: number;
  colour: number;
  gait: number;
}

/** Turns CSS colours into pixels. */
function pixelsOf(colours: string[]): Uint32Array {
  const pen = newPen(colours.length, 1);
  colours.forEach((colour, i) => {
    pen.fillStyle = colour;
    pen.fillRect(i, 0, 1, 1);
  });
  return new Uint32Array(pen.getImageData(0, 0, colours.length, 1).data.buffer);
}

/** Draws the map. The ground is drawn once for each message, and the bugs for each frame, on their way between cells. */
export class Scenery {
  private readonly squares: Uint32Array;
  private readonly mottles: Uint32Array;
  private readonly small = newPen(1, 1);
  private readonly ground = newPen(1, 1);
  private sprites: Sprites;
  private walkers: Walker[] = [];
  private near = false;
  private left = (column: number) => column;
  private top = (row: number) => row;

  constructor(readonly palette: Palette) {
    const colour = (cell: number) => (colourOf(cell) ? palette.bug(colourOf(cell)) : cell & rock ? palette.rock : palette.tree);
    this.squares = pixelsOf(Array.from({ length: 256 }, (_, cell) => colour(cell)));
    this.mottles = pixelsOf(palette.bare);
    this.sprites = new Sprites(palette, 1);
  }

  /** Whether the bugs have steps to glide through. */
  get lively(): boolean {
    return this.near && this.walkers.some((walker) => walker.gait >= stepped);
  }

  /** Lays out what the camera sees, for a canvas with this many pixels to one of CSS. */
  compose(mirror: Mirror, camera: Camera, density: number): void {
    const { land, corner } = camera;
    const view = camera.view(1);
    const size = camera.zoom * density;
    this.near = camera.zoom >= nearZoom;
    this.left = (column) => Math.round((view.x + column - corner.x) * size);
    this.top = (row) => Math.round((view.y + row - corner.y) * size);
    if (this.sprites.size !== Math.ceil(size)) this.sprites = new Sprites(this.palette, Math.ceil(size));

    const image = new ImageData(view.width, view.height);
    const pixels = new Uint32Array(image.data.buffer);
    const cells = new Uint8Array(pixels.length);
    this.walkers = [];
    for (let row = 0, at = 0; row < view.height; row++) {
      const y = wrap(view.y + row, land.height);
      let tile: Tile | undefined;
      for (let column = 0, x = wrap(view.x, land.width); column < view.width; column++, at++, x = (x + 1) % land.width) {
        if ((column === 0 || x % tileSide === 0) && mirror.map === land.index) tile = mirror.tileAt(x, y);
        const cell = tile?.cells[inTile(x, y)] ?? 0;
        const mottle = (Math.imul(Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b), 0xc2b2ae35) >>> 20) % this.mottles.length;
        cells[at] = cell;
        pixels[at] = (cell && !this.near ? this.squares[cell] : this.mottles[mottle]) ?? 0;
        const colour = colourOf(cell);
        if (colour && (this.near || isReleased(colour))) {
          this.walkers.push({ column, row, colour, gait: tile?.gaits[inTile(x, y)] ?? 0 });
        }
      }
    }

    fit(this.small, view.width, view.height).putImageData(image, 0, 0);
    const pen = fit(this.ground, Math.round(camera.width * density), Math.round(camera.height * density));
    pen.imageSmoothingEnabled = size < 1;
    pen.drawImage(this.small.canvas, this.left(0), this.top(0), view.width * size, view.height * size);
    if (this.near) this.shapeGround(cells, view.width);
  }

  private shapeGround(cells: Uint8Array, width: number): void {
    const isRock = (at: number) => ((cells[at] ?? 0) & rock) !== 0;
    cells.forEach((cell, at) => {
      if (!(cell & (rock | tree))) return;
      const { sprites } = this;
      const sprite =
        cell & rock ? sprites.rock(isRock(at - width), isRock(at + width), isRock(at + 1), isRock(at - 1)) : sprites.tree();
      this.ground.drawImage(sprite, this.left(at % width), this.top(Math.floor(at / width)));
    });
  }

  /** Draws it, with each bug that has stepped still this share of a cell short of where it is. */
  draw(pen: Pen, short: number): void {
    const { size } = this.sprites;
    const overhang = Math.round((size * (bugSpread - 1)) / 2);
    pen.drawImage(this.ground.canvas, 0, 0);
    for (const { column, row, colour, gait } of this.walkers) {
      if (this.near) {
        const [across, down] = ways[gait - stepped] ?? [0, 0];
        const [x, y] = [this.left(column - across * short), this.top(row - down * short)];
        pen.drawImage(this.sprites.bug(colour, gait % stepped), x - overhang, y - overhang);
      } else {
        pen.strokeStyle = this.palette.ink;
        pen.lineWidth = 1;
        pen.strokeRect(this.left(column) - 0.5, this.top(row) - 0.5, size + 1, size + 1);
      }
    }
  }
}

/** Gives a pen's canvas a size. Setting the one that it has would still clear it, slowly. */
export function fit(pen: Pen, width: number, height: number): Pen {
  if (pen.canvas.width !== width || pen.canvas.height !== height) Object.assign(pen.canvas, { width, height });
  return pen;
}
