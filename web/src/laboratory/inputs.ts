import { useEffect, useState } from "preact/hooks";
import { useAddress } from "../shell/address";

/** The inputs that belong to one model, and mean nothing to the next. Lists are in the command line's words. */
export const modelInputs = {
  set: [] as string[],
  metric: "",
  vary: [] as string[],
  between: [] as string[],
  tune: [] as string[],
  /** Each is name=number, name=max or name=min. */
  goal: [] as string[],
  /** 0 is the model's usual number. */
  runs: 0,
  sample: false,
  trial: 0,
};

const usual = {
  on: "dice",
  dice: ["4d6kh3", "3d6"],
  depth: 9,
  view: "exactly",
  /** The example that is shown, or "own" for the user's script, which is kept while they look at others. */
  example: "risk.star",
  name: "",
  script: "",
  /** Each is name=text, or name.extension=base64. */
  table: [] as string[],
  encoding: "",
  model: "boarding",
  study: "odds",
  seed: 1,
  ...modelInputs,
};

export const useInputs = () => useAddress(usual);

export const nameOf = (entry: string) => entry.split("=", 1)[0] ?? "";

/** What follows "name=" in a list of such entries. */
export const lookUp = (entries: string[], name: string) =>
  entries.find((entry) => nameOf(entry) === name)?.slice(name.length + 1);

/** The list with another value for a name, or with none. */
export const withEntry = (entries: string[], name: string, value?: string) => [
  ...entries.filter((entry) => nameOf(entry) !== name),
  ...(value === undefined ? [] : [`${name}=${value}`]),
];

/** Whether a value has stayed the same for a while. The first counts as having done so. */
export function useSettled(value: string | boolean, ms: number): boolean {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return settled === value;
}
