// Typed access to the browser's storage. A browser may refuse storage, or be out of space, so failures are reported.
import { Observable } from "../ui/observable";

/** "local" is shared by all tabs and outlives them. "session" belongs to one tab, and survives a reload. */
type Area = "local" | "session";

/** The keys whose last write failed. The shell warns the user while there are any. */
export const unstoredKeys = new Observable<readonly string[]>([]);

/** The page's path, which is part of the keys of what it stores. */
export const pagePath = location.pathname.replace(/\/$/, "");

const storageOf = (area: Area) => (area === "local" ? localStorage : sessionStorage);

export function readStored<T>(area: Area, key: string): T | undefined {
  try {
    return JSON.parse(storageOf(area).getItem(key) ?? "") as T;
  } catch {
    return undefined;
  }
}

/** Stores a value, and returns whether that succeeded. */
export function writeStored(area: Area, key: string, value: unknown): boolean {
  const name = `${area} ${key}`;
  const others = unstoredKeys.value.filter((other) => other !== name);
  try {
    storageOf(area).setItem(key, JSON.stringify(value));
    if (others.length < unstoredKeys.value.length) unstoredKeys.set(others);
    return true;
  } catch {
    unstoredKeys.set([...others, name]);
    return false;
  }
}
