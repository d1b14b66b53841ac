// Keeps a page's inputs in the fragment of its URL (after the "#"), so that a link reproduces the page. Inputs that
// are too long for a link are stored on the server as a draft, and the fragment holds the draft's ID.
import { useMemo } from "preact/hooks";
import { fetchJson, withRetry } from "../api/client";
import { toProblem } from "../api/errors";
import type { Draft, DraftID, Problem } from "../api/types.gen";
import { Observable, useObservable } from "../ui/observable";

type Value = string | number | boolean | string[];

/** Longer fragments are stored as drafts, because chat programs truncate long links. */
const maxFragmentLength = 2000;

const currentParams = new Observable(new URLSearchParams());

/** The error from loading or saving a draft, if there was one. */
export const urlProblem = new Observable<Problem | undefined>(undefined);

/** Reads the inputs from the URL's fragment, or from the draft that it names. */
export async function loadUrlState(): Promise<void> {
  const params = new URLSearchParams(location.hash.slice(1));
  const id = params.get("draft");
  try {
    const stored = id && (await withRetry(() => fetchJson<Draft>(`GET /drafts/${encodeURIComponent(id)}`)));
    currentParams.set(stored ? new URLSearchParams(stored.inputs) : params);
  } catch (error) {
    urlProblem.set(toProblem(error));
  }
}

let saveTimer: number | undefined;

/** Writes the inputs to the URL without the usual delay, and returns the page's link. */
export async function saveUrlState(): Promise<string> {
  clearTimeout(saveTimer);
  const saved = currentParams.value;
  // Commas, colons and slashes need no escaping in a fragment, and the link is easier to read without it.
  let text = saved.toString().replace(/%(2C|3A|2F)/g, decodeURIComponent);
  try {
    if (text.length > maxFragmentLength) {
      const draft: Draft = { version: 1, inputs: text };
      const { id } = await withRetry(() => fetchJson<DraftID>("POST /drafts", draft));
      text = `draft=${id}`;
    }
    if (saved === currentParams.value) {
      history.replaceState(null, "", location.pathname + (text && `#${text}`));
      document.body.removeAttribute("data-unsaved");
      urlProblem.set(undefined);
    }
  } catch (error) {
    const problem = toProblem(error);
    urlProblem.set({
      ...problem,
      detail: `your latest changes could not be saved in this page's link: ${problem.detail}`,
    });
  }
  return location.href;
}

/** Converts a key's values in the URL to the type of its default. A missing or invalid value gives the default. */
function parseValue(params: string[], defaultValue: Value): Value {
  const [first] = params;
  if (first === undefined) return defaultValue;
  if (Array.isArray(defaultValue)) return params.filter((item) => item !== "");
  if (typeof defaultValue === "number") {
    return first !== "" && Number.isFinite(Number(first)) ? Number(first) : defaultValue;
  }
  return typeof defaultValue === "boolean" ? first === "true" : first;
}

/**
 * Returns a page's inputs, and a function that changes some of them. `defaults` gives each input's type and its value
 * when the URL has none; it must be a constant. People keep links, so its keys and default values must never change.
 */
export function useUrlState<T extends { [K in keyof T]: Value }>(defaults: T): [T, (change: Partial<T>) => void] {
  const params = useObservable(currentParams);
  return useMemo(() => {
    const defaultValue: Record<string, Value> = defaults;
    const entries = Object.entries(defaultValue).map(([key, value]) => [key, parseValue(params.getAll(key), value)]);
    const state = Object.fromEntries(entries);
    const change = (changes: Partial<Record<string, Value>>) => {
      const next = new URLSearchParams(currentParams.value);
      for (const [key, value = defaultValue[key]] of Object.entries(changes)) {
        next.delete(key);
        if (JSON.stringify(value) === JSON.stringify(defaultValue[key])) continue;
        const items = [value].flat();
        // An empty list is written as one empty item, to tell it from a missing key.
        for (const item of items.length > 0 ? items : [""]) next.append(key, String(item));
      }
      currentParams.set(next);
      // The browser tests wait for this attribute to disappear.
      document.body.setAttribute("data-unsaved", "");
      clearTimeout(saveTimer);
      const needsDraft = next.toString().length > maxFragmentLength;
      saveTimer = setTimeout(saveUrlState, needsDraft ? 1000 : 200);
    };
    return [state as T, change];
  }, [params, defaults]);
}
