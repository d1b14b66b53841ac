import { useMemo } from "preact/hooks";
import { ask, persist, problemOf } from "../api/client";
import type { Draft, DraftName, Problem } from "../api/types.gen";
import { Shared, useShared } from "../ui/shared";

type Value = string | number | boolean | string[];

/** Chat programs cut longer links. */
const longestAddress = 2000;

const inputs = new Shared(new URLSearchParams());

/** Why the address does not hold the page's inputs, if it does not. */
export const addressProblem = new Shared<Problem | undefined>(undefined);

/** Reads the inputs after the # of the address, or those that are stored under it. */
export async function loadAddress(): Promise<void> {
  const given = new URLSearchParams(location.hash.slice(1));
  const id = given.get("draft");
  try {
    const stored = id && (await persist(() => ask<Draft>(`GET /drafts/${encodeURIComponent(id)}`)));
    inputs.set(stored ? new URLSearchParams(stored.inputs) : given);
  } catch (error) {
    addressProblem.set(problemOf(error));
  }
}

let timer: number | undefined;

/** Writes the inputs into the address at once, and returns the page's link. */
export async function saveAddress(): Promise<string> {
  clearTimeout(timer);
  const saved = inputs.value;
  // These need no escape after a #, and a link reads better with them.
  let text = saved.toString().replace(/%(2C|3A|2F)/g, decodeURIComponent);
  try {
    if (text.length > longestAddress) {
      const draft: Draft = { version: 1, inputs: text };
      text = `draft=${(await persist(() => ask<DraftName>("POST /drafts", draft))).id}`;
    }
    if (saved === inputs.value) {
      history.replaceState(null, "", location.pathname + (text && `#${text}`));
      document.body.removeAttribute("data-unsaved");
      addressProblem.set(undefined);
    }
  } catch (error) {
    const problem = problemOf(error);
    addressProblem.set({ ...problem, detail: `this page's link lacks your latest changes: ${problem.detail}` });
  }
  return location.href;
}

function read(given: string[], usual: Value): Value {
  const [first] = given;
  if (first === undefined) return usual;
  if (Array.isArray(usual)) return given.filter((item) => item !== "");
  if (typeof usual === "number") return first !== "" && Number.isFinite(Number(first)) ? Number(first) : usual;
  return typeof usual === "boolean" ? first === "true" : first;
}

/**
 * Keeps a page's inputs in its address, so that a link shows the same. The example gives each one's type, and its
 * value when the address has none; it must be a constant. Its keys and values are promises to those who keep links.
 */
export function useAddress<T extends { [K in keyof T]: Value }>(example: T): [T, (change: Partial<T>) => void] {
  const given = useShared(inputs);
  return useMemo(() => {
    const usual: Record<string, Value> = example;
    const state = Object.fromEntries(Object.entries(usual).map(([key, value]) => [key, read(given.getAll(key), value)]));
    const change = (changes: Partial<Record<string, Value>>) => {
      const next = new URLSearchParams(inputs.value);
      for (const [key, value = usual[key]] of Object.entries(changes)) {
        next.delete(key);
        if (JSON.stringify(value) === JSON.stringify(usual[key])) continue;
        const items = [value].flat();
        for (const item of items.length > 0 ? items : [""]) next.append(key, String(item));
      }
      inputs.set(next);
      document.body.setAttribute("data-unsaved", "");
      clearTimeout(timer);
      timer = setTimeout(saveAddress, next.toString().length > longestAddress ? 1000 : 200);
    };
    return [state as T, change];
  }, [given, example]);
}
