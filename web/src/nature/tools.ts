import type { WorldAction } from "../api/types.gen";
import type { Camera, Point } from "./camera";
import { patterns, turned } from "./patterns";

export interface TextFile {
  name: string;
  text: string;
}

/** What a tap on the map does, and with what. */
export interface Kit {
  tool: "inspect" | WorldAction["verb"];
  player: string;
  /** The side of the square that is planted or cleared. */
  side: number;
  /** One that is built in, or "file". */
  pattern: string;
  quarters: number;
  patternFile?: TextFile;
  /** The side of the square in which bugs are released. */
  brood: number;
  stock: "commonest" | "inspected" | "file";
  genomeFile?: TextFile;
}

/** The cells that a tool covers. The grip is the one that is pointed at. */
export interface Footprint {
  width: number;
  height: number;
  grip: Point;
  trees: Point[];
}

const rowsOf = (kit: Kit) => turned(patterns[kit.pattern] ?? ["."], kit.quarters);

export function footprintOf(kit: Kit): Footprint {
  const side = { inspect: 1, stamp: 1, plant: kit.side, clear: kit.side, release: kit.brood }[kit.tool];
  const rows = kit.tool === "stamp" ? rowsOf(kit) : [];
  const [width, height] = [rows[0]?.length ?? side, rows.length || side];
  const trees = rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "O" ? [{ x, y }] : [])));
  return { width, height, grip: { x: Math.floor((width - 1) / 2), y: Math.floor((height - 1) / 2) }, trees };
}

function needed(text: string | undefined, advice: string): string {
  if (text === undefined) throw new Error(advice);
  return text;
}

/** The action that a tool takes at a cell. The inspected genome is the text of its file. */
export function actionOf(kit: Kit, verb: WorldAction["verb"], camera: Camera, cell: Point, inspected?: string): WorldAction {
  const { width, height, grip } = footprintOf(kit);
  const action = { verb, player: kit.player, map: camera.land.name, ...camera.onMap({ x: cell.x - grip.x, y: cell.y - grip.y }) };
  if (verb === "stamp") {
    const text = kit.pattern === "file" ? kit.patternFile?.text : rowsOf(kit).join("\n");
    return { ...action, pattern: needed(text, "open a pattern's file first") };
  }
  const area = { ...action, width: Math.min(width, camera.land.width), height: Math.min(height, camera.land.height) };
  if (verb !== "release" || kit.stock === "commonest") return area;
  if (kit.stock === "file") return { ...area, genome: needed(kit.genomeFile?.text, "open a genome's file first") };
  return { ...area, genome: needed(inspected, "inspect a bug first, to release its like") };
}
