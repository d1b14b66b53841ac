// Reads the messages that internal/live/wire writes.

export const SIDE = 32;
const AREA = SIDE * SIDE;

/** A cell is its ground, and above that the colour of its bug, or 0. */
export const TREE = 1;
export const ROCK = 2;
const GROUND = TREE | ROCK;
export const colourOf = (cell: number) => cell >> 2;

/** North, south, east and west, as steps across and down. */
export const WAYS = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
] as const;
const WEST = 3;
const STAYED = 4;
const GONE = 5;
/** A gait is the way that a bug faces, plus this if it has just stepped that way. */
export const STEPPED = 4;

export interface Tile {
  cells: Uint8Array;
  gaits: Uint8Array;
}

export const wrap = (at: number, size: number) => ((at % size) + size) % size;

class Reader {
  private at = 0; // in bits

  constructor(private readonly bytes: Uint8Array) {}

  bits(width: number): number {
    let value = 0;
    for (let i = 0; i < width; i++, this.at++) {
      const byte = this.bytes[this.at >> 3];
      if (byte === undefined) throw new Error("a message from the world is cut short");
      value |= ((byte >> (this.at & 7)) & 1) << i;
    }
    return value;
  }

  unary(): number {
    let zeros = 0;
    while (!this.bits(1)) zeros++;
    return zeros;
  }

  places(): number[] {
    const width = this.unary();
    const count = (1 << width) + this.bits(width) - 1;
    const low = Math.max(0, 31 - Math.clz32(AREA / (count + 1)));
    let at = -1;
    return Array.from({ length: count }, () => {
      at += 1 + (this.unary() << low) + this.bits(low);
      return at;
    });
  }

  fate(): number {
    let fate = this.bits(2);
    while (fate >= WEST && fate < GONE && this.bits(1)) fate++;
    return fate;
  }

  number(): number {
    const byte = this.bits(8);
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  piece(): { bytes: Uint8Array; whole: boolean } {
    const lead = this.number();
    const start = this.at >> 3;
    this.at += 8 * (lead >> 1);
    return { bytes: this.bytes.subarray(start, this.at >> 3), whole: lead % 2 === 1 };
  }
}

const BLANK: Tile = { cells: new Uint8Array(AREA), gaits: new Uint8Array(AREA) };

/** A bug that appears at a tile's edge has most likely walked in. */
function gaitOfArrival(at: number, whole: boolean): number {
  const way = [at >= AREA - SIDE, at < SIDE, at % SIDE === 0, at % SIDE === SIDE - 1].indexOf(true);
  return whole || way < 0 ? (at * 7 + (at >> 5)) % WAYS.length : way + STEPPED;
}

/** Where a step of Conway's Life would add or take a tree, but for rocks and the tile's rim. */
function guess(cells: Uint8Array): number[] {
  const flips: number[] = [];
  const tree = (at: number) => (cells[at] ?? 0) & TREE;
  const column = (at: number) => tree(at - SIDE) + tree(at) + tree(at + SIDE);
  for (let row = SIDE; row < AREA - SIDE; row += SIDE) {
    for (let at = row + 1, west = column(row), middle = column(at); at < row + SIDE - 1; at++) {
      const east = column(at + 1);
      const block = west + middle + east;
      if (tree(at) ? block !== 3 && block !== 4 : block === 3) flips.push(at);
      west = middle;
      middle = east;
    }
  }
  return flips.filter((at) => !((cells[at] ?? 0) & ROCK));
}

function changed(old: Tile, change: Uint8Array): Tile {
  if (change.length === 0) return { cells: old.cells, gaits: old.gaits.map((gait) => gait % STEPPED) };
  const reader = new Reader(change);
  const cells = old.cells.map((cell) => cell & GROUND);
  const gaits = new Uint8Array(AREA);
  const flip = (at: number, bits: number) => {
    cells[at] = (cells[at] ?? 0) ^ bits;
  };
  for (const at of reader.places()) flip(at, ROCK);
  if (reader.bits(1)) for (const at of guess(old.cells)) flip(at, TREE);
  for (const at of reader.places()) flip(at, TREE);
  old.cells.forEach((cell, at) => {
    const fate = cell > GROUND ? reader.fate() : GONE;
    if (fate === GONE) return;
    const [across, down] = WAYS[fate] ?? [0, 0];
    const to = at + across + down * SIDE;
    flip(to, cell & ~GROUND);
    gaits[to] = fate === STAYED ? (old.gaits[at] ?? 0) % STEPPED : fate + STEPPED;
  });
  for (const at of reader.places()) {
    flip(at, reader.bits(6) << 2);
    gaits[at] = gaitOfArrival(at, old === BLANK);
  }
  return { cells, gaits };
}

/** The client's copy of the tiles under its view. */
export class Mirror {
  tick = 0;
  actions = 0;
  map = -1;
  private tiles = new Map<number, Tile>();

  /** Takes in a message, and returns the world's status as JSON if it has one. */
  apply(message: Uint8Array): string {
    const reader = new Reader(message);
    const next = () => reader.number();
    this.tick = next();
    this.actions = next();
    this.map = next();
    const [across, down] = [Math.ceil(next() / SIDE), Math.ceil(next() / SIDE)];
    const [column, row, columns, rows] = [next(), next(), next(), next()];
    const news = new TextDecoder().decode(reader.piece().bytes);
    const held = this.tiles;
    this.tiles = new Map();
    for (let i = 0; i < columns * rows; i++) {
      const key = keyOf((column + (i % columns)) % across, (row + Math.floor(i / columns)) % down);
      const { bytes, whole } = reader.piece();
      const old = whole ? BLANK : held.get(key);
      if (!old) throw new Error("the world sent changes to a tile that it had not sent");
      this.tiles.set(key, changed(old, bytes));
    }
    return news;
  }

  get empty(): boolean {
    return this.tiles.size === 0;
  }

  /** The tile that has a cell of the map, if it is held. */
  tileAt(x: number, y: number): Tile | undefined {
    return this.tiles.get(keyOf(Math.floor(x / SIDE), Math.floor(y / SIDE)));
  }

  at(x: number, y: number): number | undefined {
    return this.tileAt(x, y)?.cells[inTile(x, y)];
  }
}

export const inTile = (x: number, y: number) => (y % SIDE) * SIDE + (x % SIDE);
const keyOf = (column: number, row: number) => row * 1024 + column;
