import { useEffect, useMemo, useState } from "preact/hooks";
import { call, type Input } from "../api/client";
import { toProblem } from "../api/errors";
import { useCall } from "../api/hooks";
import type { GoblinsFrame, GoblinsWatchResult, Problem } from "../api/types.gen";

export type Replay = GoblinsWatchResult;
export type Frame = GoblinsFrame;

// The kinds of cell. The fourth kind, wilderness, is 0.
export const scorched = 1;
export const colony = 2;
export const village = 3;

const decodedCells = new WeakMap<Frame, Uint32Array>();

/**
 * Returns a frame's cells, row by row. Each holds its kind in 2 bits, its owner in the next 10, and its population in
 * hundredths in the rest.
 */
export function cellsOf(frame: Frame): Uint32Array {
  let cells = decodedCells.get(frame);
  if (!cells) {
    const text = atob(frame.map);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    cells = new Uint32Array(bytes.buffer);
    decodedCells.set(frame, cells);
  }
  return cells;
}

export const kindOf = (cell: number) => cell & 3;
/** Returns the index of the tribe that owns a cell, or -1 if none does. */
export const ownerOf = (cell: number) => (kindOf(cell) < colony ? -1 : (cell >>> 2) & 1023);
export const populationOf = (cell: number) => (cell >>> 12) / 100;

const overviewFrames = 80;
/** When the cache has more batches than this, it drops the oldest. */
const maxBatches = 16;

/** The frames fetched so far: an overview spread over the whole game, and the latest batches of nearby weeks. */
class FrameCache {
  fetching = false;
  private readonly batches: Frame[][] = [];

  constructor(readonly replay: Replay) {}

  add(frames: Frame[]): void {
    this.batches.push(frames);
    if (this.batches.length > maxBatches) this.batches.shift();
  }

  nearest(week: number): Frame | undefined {
    let best: Frame | undefined;
    for (const batch of [this.replay.frames, ...this.batches]) {
      for (const frame of batch) {
        if (!best || Math.abs(frame.week - week) < Math.abs(best.week - week)) best = frame;
      }
    }
    return best;
  }

  has(week: number): boolean {
    return this.nearest(week)?.week === week;
  }

  /**
   * Returns the batch to fetch next, if any. When paused (step is 0), that is the weeks around a missing week. During
   * playback it is the coming weeks.
   */
  nextBatch(week: number, step: number): { week: number; every: number; frames: number } | undefined {
    // The server limits the number of frames by the map's size, and the overview has as many as it allows.
    const frames = Math.min(this.replay.frames.length, 40);
    if (step === 0) {
      if (this.has(week)) return undefined;
      return { week: Math.max(week - (frames >> 1), 0), every: 1, frames };
    }
    const coming = Array.from({ length: frames }, (_, i) => Math.min(week + i * step, this.replay.weeks));
    const missing = coming.find((week) => !this.has(week));
    return missing === undefined ? undefined : { week: missing, every: step, frames };
  }
}

/**
 * Returns the frame of a game's week, or the nearest cached frame until that one has been fetched. `step` is the
 * number of weeks between frames during playback, and 0 when paused.
 */
export function useReplay(game: Input<"goblins/watch">, week: number, step: number) {
  const overview = useCall("goblins/watch", { ...game, frames: overviewFrames });
  const cache = useMemo(() => overview.result && new FrameCache(overview.result), [overview.result]);
  const [fetched, setFetched] = useState<{ cache: FrameCache; problem?: Problem }>();
  const problem = overview.problem ?? (fetched?.cache === cache ? fetched?.problem : undefined);

  useEffect(() => {
    const nextBatch = overview.isCurrent && !problem && cache?.fetching === false && cache.nextBatch(week, step);
    if (!nextBatch) return;
    cache.fetching = true;
    call("goblins/watch", { ...game, ...nextBatch })
      .then(({ result }) => cache.add(result.frames))
      .then(() => undefined, toProblem)
      .then((problem) => {
        cache.fetching = false;
        setFetched({ cache, problem });
      });
  });

  const frame = cache?.nearest(week);
  const isCurrent = overview.isCurrent && frame?.week === week;
  return {
    replay: overview.result,
    frame,
    has: (week: number) => overview.isCurrent && cache?.has(week),
    query: { ...overview, problem, warnings: [], isCurrent, busy: !isCurrent && !problem },
  };
}
