import { isReleased, type Palette } from "./palette";

export type Pen = CanvasRenderingContext2D;

export function newPen(width: number, height: number): Pen {
  const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

function oval(pen: Pen, colour: string, x: number, y: number, across: number, down = across): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** A bug's sprite is this much wider than its cell, for its legs and its ring. */
export const bugSpread = 1.5;

/** In quarter turns from north, for each of the ways. */
const turns = [0, 2, 1, 3];

/** Small pictures for one size of cell, each drawn when it is first needed, in a cell from -0.5 to 0.5. */
export class Sprites {
  private readonly made = new Map<number, HTMLCanvasElement>();

  constructor(
    readonly palette: Palette,
    readonly size: number,
  ) {}

  private sprite(key: number, spread: number, draw: (pen: Pen) => void): HTMLCanvasElement {
    const known = this.made.get(key);
    if (known) return known;
    const side = Math.round(this.size * spread);
    const pen = newPen(side, side);
    pen.setTransform(this.size, 0, 0, this.size, side / 2, side / 2);
    draw(pen);
    this.made.set(key, pen.canvas);
    return pen.canvas;
  }

  tree(): HTMLCanvasElement {
    return this.sprite(-100, 1, (pen) => {
      for (let lobe = 0; lobe < 6; lobe++) {
        oval(pen, this.palette.tree, 0.25 * Math.cos(lobe * 1.05 + 0.3), 0.25 * Math.sin(lobe * 1.05 + 0.3), 0.25);
      }
      oval(pen, this.palette.treeLight, -0.07, -0.09, 0.23);
    });
  }

  /** Rocks that touch run together into a boulder. */
  rock(north: boolean, south: boolean, east: boolean, west: boolean): HTMLCanvasElement {
    return this.sprite(-1 - (+north + 2 * +south + 4 * +east + 8 * +west), 1, (pen) => {
      const round = [north || west, north || east, south || east, south || west].map((joined) => (joined ? 0 : 0.32));
      const slab = (colour: string, height: number) => {
        pen.fillStyle = colour;
        pen.beginPath();
        pen.roundRect(-0.5, -0.5, 1, height, round);
        pen.fill();
      };
      slab(this.palette.rockEdge, 1);
      slab(this.palette.rock, south ? 1 : 0.8);
    });
  }

  bug(colour: number, way: number): HTMLCanvasElement {
    return this.sprite(colour * 4 + way, bugSpread, (pen) => {
      const shell = this.palette.bug(colour);
      pen.rotate(((turns[way] ?? 0) * Math.PI) / 2);
      pen.lineCap = "round";
      pen.lineWidth = 0.06;
      pen.strokeStyle = shell;
      pen.stroke(new Path2D("M-.44-.2L.44.36M.44-.2L-.44.36M-.47.08H.47M0-.3L-.17-.56M0-.3L.17-.56"));
      oval(pen, shell, 0, -0.28, 0.18);
      oval(pen, "#0005", 0, -0.28, 0.18);
      oval(pen, shell, 0, 0.1, 0.31, 0.36);
      oval(pen, "#fff4", -0.12, -0.01, 0.08, 0.13);
      pen.strokeStyle = "#0004";
      pen.lineWidth = 0.04;
      pen.stroke(new Path2D("M0-.24V.44"));
      if (!isReleased(colour)) return;
      pen.strokeStyle = this.palette.ink;
      pen.lineWidth = 0.11;
      pen.beginPath();
      pen.arc(0, 0, 0.66, 0, 2 * Math.PI);
      pen.stroke();
    });
  }
}
