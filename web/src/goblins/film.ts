import { useEffect, useMemo, useState } from "preact/hooks";
import { call, type Input, problemOf } from "../api/client";
import type { GoblinwarsFilm, Problem, ReplayFrame } from "../api/types.gen";
import { useCall } from "../api/work";

export type Film = GoblinwarsFilm;
export type Frame = ReplayFrame;

export const [wilderness, scorched, colony, village] = [0, 1, 2, 3];

const unpacked = new WeakMap<Frame, Uint32Array>();

/** A frame's cells, row by row. The three functions below read one. */
export function cellsOf(frame: Frame): Uint32Array {
  let cells = unpacked.get(frame);
  if (!cells) {
    const text = atob(frame.map);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    cells = new Uint32Array(bytes.buffer);
    unpacked.set(frame, cells);
  }
  return cells;
}

export const kindOf = (cell: number) => cell & 3;
/** It is -1 for an empty cell. */
export const ownerOf = (cell: number) => (kindOf(cell) < colony ? -1 : (cell >>> 2) & 1023);
export const populationOf = (cell: number) => (cell >>> 12) / 100;

const overviewFrames = 80;
/** Of reels that are kept, after which the oldest go. */
const mostReels = 16;

/** The frames at hand: an overview of the whole game, and the reels of close weeks that were fetched last. */
class Reels {
  fetching = false;
  private readonly reels: Frame[][] = [];

  constructor(readonly film: Film) {}

  add(frames: Frame[]): void {
    if (this.reels.push(frames) > mostReels) this.reels.shift();
  }

  nearest(week: number): Frame | undefined {
    let best: Frame | undefined;
    for (const reel of [this.film.frames, ...this.reels]) {
      for (const frame of reel) if (!best || Math.abs(frame.week - week) < Math.abs(best.week - week)) best = frame;
    }
    return best;
  }

  has(week: number): boolean {
    return this.nearest(week)?.week === week;
  }

  /** The reel to fetch next: round a week that is missing, or the coming ones while playing in steps. */
  wanted(week: number, step: number): { week: number; every: number; frames: number } | undefined {
    const frames = Math.min(this.film.frames.length, 40); // the server gave as many as this map allows
    if (step === 0) return this.has(week) ? undefined : { week: Math.max(week - (frames >> 1), 0), every: 1, frames };
    const coming = Array.from({ length: frames }, (_, i) => Math.min(week + i * step, this.film.weeks));
    const missing = coming.find((week) => !this.has(week));
    return missing === undefined ? undefined : { week: missing, every: step, frames };
  }
}

/** Keeps a game's week at hand, with the nearest one standing in until it comes. The step is 0 unless it is playing. */
export function useFilm(game: Input<"goblins/watch">, week: number, step: number) {
  const overview = useCall("goblins/watch", { ...game, frames: overviewFrames });
  const reels = useMemo(() => overview.result && new Reels(overview.result), [overview.result]);
  const [fetched, setFetched] = useState<{ reels: Reels; problem?: Problem }>();
  const problem = overview.problem ?? (fetched?.reels === reels ? fetched?.problem : undefined);

  useEffect(() => {
    const wanted = overview.fresh && !problem && reels?.fetching === false && reels.wanted(week, step);
    if (!wanted) return;
    reels.fetching = true;
    call("goblins/watch", { ...game, ...wanted })
      .then(({ result }) => reels.add(result.frames))
      .then(() => undefined, problemOf)
      .then((problem) => {
        reels.fetching = false;
        setFetched({ reels, problem });
      });
  });

  const frame = reels?.nearest(week);
  return {
    film: overview.result,
    frame,
    has: (week: number) => overview.fresh && reels?.has(week),
    work: { ...overview, problem, warnings: [], busy: overview.busy || (!problem && frame?.week !== week) },
  };
}
