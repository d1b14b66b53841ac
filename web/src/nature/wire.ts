// Reads the messages that internal/world/tilecodec writes.

export const tileSide = 32;
const tileArea = tileSide * tileSide;

/** A cell is its ground, and above that the colour of its bug, or 0. */
export const tree = 1;
export const rock = 2;
const ground = tree | rock;
export const colourOf = (cell: number) => cell >> 2;

/** North, south, east and west, as steps across and down. */
export const ways = [
  [0, -1],
  [0, 1],
  [1, 0],
  [-1, 0],
] as const;
const lastWay = 3;
const stayed = 4;
const gone = 5;
/** A gait is the way that a bug faces, plus this if it has just stepped that way. */
export const stepped = 4;

export interface Tile {
  cells: Uint8Array;
  gaits: Uint8Array;
}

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
    const low = Math.max(0, 31 - Math.clz32(tileArea / (count + 1)));
    let at = -1;
    return Array.from({ length: count }, () => {
      at += 1 + (this.unary() << low) + this.bits(low);
      return at;
    });
  }

  fate(): number {
    let fate = this.bits(2);
    while (fate >= lastWay && fate < gone && this.bits(1)) fate++;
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

const blank: Tile = { cells: new Uint8Array(tileArea), gaits: new Uint8Array(tileArea) };

/** A bug that appears at a tile's edge has most likely walked in. */
function gaitOfArrival(at: number, whole: boolean): number {
  const way = [at >= tileArea - tileSide, at < tileSide, at % tileSide === 0, at % tileSide === tileSide - 1].indexOf(true);
  return whole || way < 0 ? (at * 7 + (at >> 5)) % ways.length : way + stepped;
}

/** Where a step of Conway's Life would add or take a tree, but for rocks and the tile's rim. */
function guess(cells: Uint8Array): number[] {
  const flips: number[] = [];
  const treeAt = (at: number) => (cells[at] ?? 0) & tree;
  const column = (at: number) => treeAt(at - tileSide) + treeAt(at) + treeAt(at + tileSide);
  for (let row = tileSide; row < tileArea - tileSide; row += tileSide) {
    for (let at = row + 1, west = column(row), middle = column(at); at < row + tileSide - 1; at++) {
      const east = column(at + 1);
      const block = west + middle + east;
      if (treeAt(at) ? block !== 3 && block !== 4 : block === 3) flips.push(at);
      west = middle;
      middle = east;
    }
  }
  return flips.filter((at) => !((cells[at] ?? 0) & rock));
}

function changed(old: Tile, change: Uint8Array): Tile {
  if (change.length === 0) return { cells: old.cells, gaits: old.gaits.map((gait) => gait % stepped) };
  const reader = new Reader(change);
  const cells = old.cells.map((cell) => cell & ground);
  const gaits = new Uint8Array(tileArea);
  const flip = (at: number, bits: number) => {
    cells[at] = (cells[at] ?? 0) ^ bits;
  };
  for (const at of reader.places()) flip(at, rock);
  if (reader.bits(1)) for (const at of guess(old.cells)) flip(at, tree);
  for (const at of reader.places()) flip(at, tree);
  old.cells.forEach((cell, at) => {
    const fate = cell > ground ? reader.fate() : gone;
    if (fate === gone) return;
    const [across, down] = ways[fate] ?? [0, 0];
    const to = at + across + down * tileSide;
    flip(to, cell & ~ground);
    gaits[to] = fate === stayed ? (old.gaits[at] ?? 0) % stepped : fate + stepped;
  });
  for (const at of reader.places()) {
    flip(at, reader.bits(6) << 2);
    gaits[at] = gaitOfArrival(at, old === blank);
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
    const [across, down] = [Math.ceil(next() / tileSide), Math.ceil(next() / tileSide)];
    const [column, row, columns, rows] = [next(), next(), next(), next()];
    const news = new TextDecoder().decode(reader.piece().bytes);
    const held = this.tiles;
    this.tiles = new Map();
    for (let i = 0; i < columns * rows; i++) {
      const key = keyOf((column + (i % columns)) % across, (row + Math.floor(i / columns)) % down);
      const { bytes, whole } = reader.piece();
      const old = whole ? blank : held.get(key);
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
    return this.tiles.get(keyOf(Math.floor(x / tileSide), Math.floor(y / tileSide)));
  }

  at(x: number, y: number): number | undefined {
    return this.tileAt(x, y)?.cells[inTile(x, y)];
  }
}

export const inTile = (x: number, y: number) => (y % tileSide) * tileSide + (x % tileSide);
const keyOf = (column: number, row: number) => row * 1024 + column;
