import { useEffect, useState } from "preact/hooks";
import { ask, pause, problemOf } from "./client";
import type { Problem } from "./types.gen";

interface Polled<T> {
  /** The last good answer to this route. */
  result?: T;
  problem?: Problem;
}

/** Asks again every so many milliseconds while the page shows, and at once when the occasion changes. */
export function usePoll<T>(route: string, gap: number, occasion = ""): Polled<T> {
  const [state, setState] = useState<Polled<T> & { route: string }>({ route });
  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const once = async () => {
      try {
        const result = await ask<T>(route, undefined, signal);
        setState({ route, result });
      } catch (error) {
        if (!signal.aborted) setState((old) => ({ ...(old.route === route && old), route, problem: problemOf(error) }));
      }
    };
    void (async () => {
      for (await once(); !signal.aborted; ) {
        await pause(gap);
        if (!document.hidden && !signal.aborted) await once();
      }
    })();
    return () => stop.abort();
  }, [route, gap, occasion]);
  return state.route === route ? state : {};
}
