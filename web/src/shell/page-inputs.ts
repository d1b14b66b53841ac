// Keeps a page's inputs, as a query string, in three places:
//
//   - sessionStorage, at once, so that a reload of this tab loses nothing;
//   - localStorage, at once, so that they are restored when the user returns to the page;
//   - the page's link, after a short pause, so that they can be shared.
//
// Whatever replaces inputs first adds the old ones to the page's history, so that it can be undone.
import { useMemo } from "preact/hooks";
import { toProblem } from "../api/errors";
import type { Problem } from "../api/types.gen";
import { Observable, useObservable } from "../ui/observable";
import { addSnapshot, type Snapshot } from "./input-history";
import { defaultsFragment, fragmentOfInputs, inputsOfFragment, needsDraft } from "./link";
import { pagePath, readStored, writeStored } from "./storage";

type Value = string | number | boolean | string[];

interface TabState {
  inputs: string;
  /** The URL's fragment when they were stored. */
  fragment: string;
  isLinkOpened?: boolean;
}

const storageKey = `inputs ${pagePath}`;

/** The page's inputs. Those that have their default values are left out. */
export const currentInputs = new Observable("");

/** The inputs that the last replacement removed, until the user undoes it or dismisses the offer to do so. */
export const lastReplaced = new Observable<Snapshot | undefined>(undefined);

/** The error from loading or saving the page's link, if there was one. */
export const linkProblem = new Observable<Problem | undefined>(undefined);

/** What this tab last read from or wrote to localStorage. Any other value there comes from another tab. */
let lastShared: string | undefined;

function storeInTab(): void {
  const state: TabState = { inputs: currentInputs.value, fragment: location.hash.slice(1) };
  writeStored("session", storageKey, state);
}

function storeInputs(): void {
  const inputs = currentInputs.value;
  storeInTab();
  const shared = readStored<string>("local", storageKey);
  if (shared && shared !== lastShared && shared !== inputs) addSnapshot(shared, "editing in another tab");
  if (writeStored("local", storageKey, inputs)) lastShared = inputs;
}

let linkTimer: number | undefined;
let linkUpdate: AbortController | undefined;

/** Records that the URL holds a link that the user has opened, and whose inputs have not been applied yet. */
function markLinkOpened(): void {
  linkUpdate?.abort();
  const tab = readStored<TabState>("session", storageKey);
  if (tab) writeStored("session", storageKey, { ...tab, isLinkOpened: true } satisfies TabState);
}

addEventListener("hashchange", markLinkOpened);

/**
 * Returns whether the user reloaded the page, and did not open a link. Comparing fragments is not enough: a reload
 * loads the URL that the page had when it began, and the page may update its link after that.
 */
function wasReloaded(tab: TabState | undefined, fragment: string): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return tab !== undefined && (tab.fragment === fragment || (navigation?.type === "reload" && !tab.isLinkOpened));
}

function setInputs(inputs: string): void {
  currentInputs.set(inputs);
  storeInputs();
  // The browser tests wait for this attribute to disappear.
  document.body.setAttribute("data-unsaved", "");
  clearTimeout(linkTimer);
  linkUpdate?.abort();
  linkUpdate = new AbortController();
  linkTimer = setTimeout(updateLink, needsDraft(inputs) ? 1000 : 200, linkUpdate.signal);
}

/** How long the offer to undo outlasts further edits, in milliseconds. After that, only the history has the inputs. */
const undoOfferTime = 15_000;

function editInputs(inputs: string): void {
  if (inputs === currentInputs.value) return;
  if (Date.now() - (lastReplaced.value?.time ?? 0) > undoOfferTime) lastReplaced.set(undefined);
  setInputs(inputs);
}

/** Replaces all inputs, and offers to undo that. The cause completes the word "before", as in "opening a link". */
export function replaceInputs(inputs: string, cause: string): void {
  if (inputs === currentInputs.value) return;
  lastReplaced.set(addSnapshot(currentInputs.value, cause));
  setInputs(inputs);
}

/** Restores the inputs that the user last had on this page, and then applies those of the link that was opened. */
export async function loadInputs(): Promise<void> {
  const fragment = location.hash.slice(1);
  const tab = readStored<TabState>("session", storageKey);
  // A tab returns to its own inputs, even if another tab has used the page since.
  lastShared = tab?.inputs ?? readStored<string>("local", storageKey);
  const restored = lastShared ?? "";
  if (wasReloaded(tab, fragment) || !fragment) {
    if (restored) setInputs(restored);
    return;
  }
  currentInputs.set(restored);
  markLinkOpened();
  try {
    const linked = await inputsOfFragment(fragment);
    if (restored) replaceInputs(linked, "opening a link");
    currentInputs.set(linked);
    storeInputs();
  } catch (error) {
    linkProblem.set(toProblem(error));
  }
}

async function updateLink(signal: AbortSignal): Promise<void> {
  const inputs = currentInputs.value;
  try {
    const fragment = await fragmentOfInputs(inputs, signal);
    if (signal.aborted) return;
    history.replaceState(null, "", location.pathname + (fragment && `#${fragment}`));
    storeInTab();
    document.body.removeAttribute("data-unsaved");
    linkProblem.set(undefined);
  } catch (error) {
    if (signal.aborted) return;
    const { errors: _, ...problem } = toProblem(error);
    const detail = `your changes are kept in this browser, but could not be put in this page's link: ${problem.detail}`;
    linkProblem.set({ ...problem, detail });
  }
}

/** Returns a link that reproduces the page for someone else. It fails if the inputs cannot be put in a link. */
export async function shareableLink(signal: AbortSignal): Promise<string> {
  const fragment = await fragmentOfInputs(currentInputs.value, signal);
  return `${location.origin}${location.pathname}#${fragment || defaultsFragment}`;
}

/** Converts a key's values to the type of its default. A missing or invalid value gives the default. */
function parseValue(params: string[], defaultValue: Value): Value {
  const [first] = params;
  if (first === undefined) return defaultValue;
  if (Array.isArray(defaultValue)) return params.filter((item) => item !== "");
  if (typeof defaultValue === "number") {
    return first !== "" && Number.isFinite(Number(first)) ? Number(first) : defaultValue;
  }
  return typeof defaultValue === "boolean" ? first === "true" : first;
}

function withChanges(defaults: Record<string, Value>, changes: Partial<Record<string, Value>>): string {
  const params = new URLSearchParams(currentInputs.value);
  for (const [key, value = defaults[key]] of Object.entries(changes)) {
    params.delete(key);
    if (JSON.stringify(value) === JSON.stringify(defaults[key])) continue;
    const items = [value].flat();
    // An empty list is written as one empty item, to tell it from a missing key.
    for (const item of items.length > 0 ? items : [""]) params.append(key, String(item));
  }
  params.sort(); // so that equal inputs are equal strings
  return params.toString();
}

/**
 * Changes some of a page's inputs. Give a cause if the change replaces or removes something that the user entered,
 * so that it can be undone. The cause completes the word "before", as in "opening entries.xlsx".
 */
export type ChangeInputs<T> = (changes: Partial<T>, cause?: string) => void;

/**
 * Returns a page's inputs, and a function that changes them. `defaults` gives each input's type and default value; it
 * must be a constant. People keep links, so its keys and default values must never change.
 */
export function usePageInputs<T extends { [K in keyof T]: Value }>(defaults: T): [T, ChangeInputs<T>] {
  const inputs = useObservable(currentInputs);
  return useMemo(() => {
    const params = new URLSearchParams(inputs);
    const entries = Object.entries<Value>(defaults).map(([key, value]) => [key, parseValue(params.getAll(key), value)]);
    const change: ChangeInputs<T> = (changes, cause) => {
      const next = withChanges(defaults, changes);
      if (cause) replaceInputs(next, cause);
      else editInputs(next);
    };
    return [Object.fromEntries(entries) as T, change];
  }, [inputs, defaults]);
}
