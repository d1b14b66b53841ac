// The inputs that were replaced on this page, newest first, so that the user can get them back. All tabs share them.
import { Observable } from "../ui/observable";
import { pagePath, readStored, writeStored } from "./storage";

export interface Snapshot {
  /** The page's inputs, as a query string. */
  inputs: string;
  /** What replaced them. It completes the word "before", as in "opening a file". */
  cause: string;
  /** When they were replaced, in milliseconds since 1970. */
  time: number;
}

const maxSnapshots = 50;

/** The history's share of the browser's storage, in characters. It must leave room for the current inputs. */
const maxStoredLength = 400_000;

const storageKey = `history ${pagePath}`;

export const snapshots = new Observable(readStored<Snapshot[]>("local", storageKey) ?? []);

export function addSnapshot(inputs: string, cause: string): Snapshot {
  const snapshot = { inputs, cause, time: Date.now() };
  const fromAllTabs = readStored<Snapshot[]>("local", storageKey) ?? [];
  const newestFirst = [snapshot, ...snapshots.value, ...fromAllTabs].toSorted((a, b) => b.time - a.time);
  const distinct = newestFirst.filter((one, i) => newestFirst.findIndex((other) => other.inputs === one.inputs) === i);
  snapshots.set(distinct.slice(0, maxSnapshots));

  // The newest snapshot is always stored. Older ones that do not fit are kept only until the page is closed.
  let room = maxStoredLength;
  const stored = snapshots.value.filter((older) => {
    if (older === snapshot) return true;
    if (older.inputs.length > room) return false;
    room -= older.inputs.length;
    return true;
  });
  writeStored("local", storageKey, stored);
  return snapshot;
}
