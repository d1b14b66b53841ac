// The inputs that were replaced on this page, newest first, so that the user can get them back. All tabs share them.
import { Observable } from "../ui/observable";
import { readStored, writeStored } from "./storage";

export interface Snapshot {
  /** The page's inputs, as a query string. */
  inputs: string;
  /** What replaced them. It completes the word "before", as in "opening a file". */
  cause: string;
  /** When they were replaced, in milliseconds since 1970. */
  time: number;
}

const maxSnapshots = 30;

export const pagePath = location.pathname.replace(/\/$/, "");

const storageKey = `history ${pagePath}`;

export const snapshots = new Observable(readStored<Snapshot[]>("local", storageKey) ?? []);

export function addSnapshot(inputs: string, cause: string): Snapshot {
  const snapshot = { inputs, cause, time: Date.now() };
  const earlier = readStored<Snapshot[]>("local", storageKey) ?? snapshots.value;
  const all = [snapshot, ...earlier.filter((other) => other.inputs !== inputs)].slice(0, maxSnapshots);
  snapshots.set(all);
  // If the storage is full, the oldest snapshots are kept only until the page is closed.
  let count = all.length;
  while (count > 0 && !writeStored("local", storageKey, all.slice(0, count))) count--;
  return snapshot;
}
