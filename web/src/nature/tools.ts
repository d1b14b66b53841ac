import { useEffect, useState } from "preact/hooks";
import { fetchJson } from "../api/client";
import { type InputLabels, toProblem } from "../api/errors";
import type { Problem, WorldActionBody, WorldMoment } from "../api/types.gen";
import type { Camera, MapInfo, Point } from "./camera";
import { patterns, rotate } from "./patterns";
import type { Scene } from "./renderer";
import type { FindBug } from "./statistics";

export const inputLabels = {
  verb: "Tool",
  player: "Your name",
  map: "Map",
  pattern: "Pattern",
  genome: "Genome",
  ticks_per_second: "Speed",
} satisfies InputLabels;

export interface TextFile {
  name: string;
  text: string;
}

/** The selected tool and its settings, which decide what a tap on the map does. */
export interface ToolSettings {
  tool: "inspect" | WorldActionBody["verb"];
  player: string;
  /** The side of the square that is planted or cleared. */
  side: number;
  /** The name of a built-in pattern, or "file". */
  pattern: string;
  quarterTurns: number;
  patternFile?: TextFile;
  /** The side of the square in which bugs are released. */
  releaseSide: number;
  genomeSource: "commonest" | "inspected" | "file";
  genomeFile?: TextFile;
}

/** The cells that a tool covers. `anchor` is the one under the pointer. */
export interface Footprint {
  width: number;
  height: number;
  anchor: Point;
  trees: Point[];
}

const patternRows = (settings: ToolSettings) => rotate(patterns[settings.pattern] ?? ["."], settings.quarterTurns);

export function footprintOf(settings: ToolSettings): Footprint {
  const side = { inspect: 1, stamp: 1, plant: settings.side, clear: settings.side, release: settings.releaseSide }[
    settings.tool
  ];
  const rows = settings.tool === "stamp" ? patternRows(settings) : [];
  const width = rows[0]?.length ?? side;
  const height = rows.length || side;
  const trees = rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === "O" ? [{ x, y }] : [])));
  return { width, height, anchor: { x: Math.floor((width - 1) / 2), y: Math.floor((height - 1) / 2) }, trees };
}

function required(text: string | undefined, message: string): string {
  if (text === undefined) throw new Error(message);
  return text;
}

/**
 * Builds the request for using a tool at a cell. `inspected` is the inspected bug's genome, as the text of a genome
 * file.
 */
function actionOf(
  settings: ToolSettings,
  verb: WorldActionBody["verb"],
  camera: Camera,
  cell: Point,
  inspected?: string,
): WorldActionBody {
  const { width, height, anchor } = footprintOf(settings);
  const action = {
    verb,
    player: settings.player,
    map: camera.mapInfo.name,
    ...camera.onMap({ x: cell.x - anchor.x, y: cell.y - anchor.y }),
  };
  if (verb === "stamp") {
    const text = settings.pattern === "file" ? settings.patternFile?.text : patternRows(settings).join("\n");
    return { ...action, pattern: required(text, "open a pattern file first") };
  }
  const area = {
    ...action,
    width: Math.min(width, camera.mapInfo.width),
    height: Math.min(height, camera.mapInfo.height),
  };
  if (verb !== "release" || settings.genomeSource === "commonest") return area;
  if (settings.genomeSource === "file") {
    return { ...area, genome: required(settings.genomeFile?.text, "open a genome file first") };
  }
  return { ...area, genome: required(inspected, "inspect a bug first, so that its genome can be copied") };
}

/** The result of the player's last action. */
interface Outcome {
  message?: string;
  problem?: Problem;
}

const nameStorageKey = "ludoprobe.player";
const pastTense = { plant: "Planted", clear: "Cleared", stamp: "Stamped", release: "Released" };

/** A tap selects a bug within the larger of these distances. They are generous because bugs keep moving. */
const pickRadius = { pixels: 30, cells: 12 };

/** Holds the player's tool settings, performs their actions, and keeps the result of the last one. */
export function useTools({ camera, tracker }: Scene, mapInfos: MapInfo[], defaultName: string, onActed: () => void) {
  const [settings, setKit] = useState<ToolSettings>(() => ({
    tool: "inspect",
    player: localStorage.getItem(nameStorageKey) ?? defaultName,
    side: 5,
    pattern: "Glider",
    quarterTurns: 0,
    releaseSide: 3,
    genomeSource: "commonest",
  }));
  const [outcome, setOutcome] = useState<Outcome>({});
  useEffect(() => {
    if (!outcome.message && !outcome.problem) return;
    const timer = setTimeout(() => setOutcome({}), outcome.problem ? 10_000 : 3000);
    return () => clearTimeout(timer);
  }, [outcome]);

  const change = (changes: Partial<ToolSettings>) => {
    if (changes.player !== undefined) localStorage.setItem(nameStorageKey, changes.player);
    setKit((old) => ({ ...old, ...changes }));
    setOutcome({});
  };
  /** Runs an action. If it returns a string, that is shown as a message. */
  const runAction = (action: () => Promise<unknown>) =>
    action().then(
      (message) => setOutcome(typeof message === "string" ? { message } : {}),
      (error: unknown) => setOutcome({ problem: toProblem(error) }),
    );

  const applyTool = (cell: Point) =>
    runAction(async () => {
      const { tool } = settings;
      if (tool === "inspect") {
        const within = Math.max(pickRadius.cells, Math.ceil(pickRadius.pixels / camera.zoom));
        const bug = await tracker.pick(camera.mapInfo, { ...cell, within });
        return bug ? `Following bug ${bug.id.slice(0, 6)}.` : `No bug is near ${cell.x}, ${cell.y}.`;
      }
      await fetchJson<WorldMoment>(
        "POST /world/actions",
        actionOf(settings, tool, camera, cell, tracker.bug.value?.genome),
      );
      onActed();
      return `${pastTense[tool]} at ${cell.x}, ${cell.y}.`;
    });

  const findBug: FindBug = (owner) =>
    runAction(async () => {
      for (const mapInfo of [camera.mapInfo, ...mapInfos.filter(({ index }) => index !== camera.mapInfo.index)]) {
        const bug = await tracker.pick(mapInfo, {
          ...camera.cellAt(),
          within: mapInfo.width + mapInfo.height,
          ...owner,
        });
        if (!bug) continue;
        document.querySelector(".map-view")?.scrollIntoView({ block: "nearest" });
        return tracker.goTo();
      }
      return "Those bugs have just died out.";
    });

  return { settings, change, outcome, runAction, applyTool, findBug };
}
