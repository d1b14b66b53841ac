import { useState } from "preact/hooks";
import { readStored, writeStored } from "../shell/storage";

/** This is more than the taps that it takes to enter the extended map. */
const maxSteps = 200;

/**
 * The steps behind a Back or Undo button. They are too frequent for the page's History menu. They are stored for the
 * tab, so that they survive a change of mode and a reload.
 */
export function useUndoStack<T>(name: string) {
  const key = `catan steps ${name}`;
  const [steps, setSteps] = useState(() => readStored<T[]>("session", key) ?? []);
  const store = (steps: T[]) => {
    setSteps(steps);
    writeStored("session", key, steps);
  };
  return {
    length: steps.length,
    push: (step: T) => store([...steps, step].slice(-maxSteps)),
    pop: () => {
      store(steps.slice(0, -1));
      return steps.at(-1);
    },
  };
}
