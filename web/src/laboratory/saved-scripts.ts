// The list of the user's scripts, which is kept in the browser and shared by its tabs.
//
// The page's inputs hold a copy of the script that is shown, so that a link is complete without the list. A script in
// the list is identified by its contents, and an edit updates only the entry that still equals the edited text. An
// edit in a second tab, or of an old link, therefore adds a script and overwrites none.
import { useLayoutEffect } from "preact/hooks";
import { readStored, writeStored } from "../shell/storage";
import { Observable } from "../ui/observable";
import { examples } from "./examples";
import { type Inputs, useInputs } from "./inputs";

export type SavedScript = Pick<Inputs, "name" | "script" | "table" | "encoding">;

const storageKey = "scripts";

const readScripts = () => readStored<SavedScript[]>("local", storageKey) ?? [];

export const savedScripts = new Observable(readScripts());

/** If the storage is full or turned off, the list is kept in memory. */
let isStored = true;

function latestScripts(): SavedScript[] {
  if (isStored) savedScripts.set(readScripts());
  return savedScripts.value;
}

addEventListener("storage", (event) => event.key === storageKey && latestScripts());

function store(scripts: SavedScript[]): void {
  savedScripts.set(scripts);
  isStored = writeStored("local", storageKey, scripts);
}

const haveSameContents = (a: SavedScript, b: SavedScript) =>
  a.script === b.script && a.encoding === b.encoding && a.table.join("\0") === b.table.join("\0");

export const isSameScript = (a: SavedScript, b: SavedScript) => a.name === b.name && haveSameContents(a, b);

/** Turns any text into a script's file name. */
export function toFileName(name: string): string {
  const stem = name.replace(/[/\\]/g, "-").replace(/\.star\s*$/i, "");
  return `${stem.trim() || "game"}.star`;
}

/** Numbers the script's name, as in "risk 2.star", if another script has it. */
function withUniqueName(script: SavedScript, others: SavedScript[]): SavedScript {
  const stem = script.name.replace(/( \d+)?\.star$/, "");
  let { name } = script;
  for (let number = 2; others.some((other) => other.name === name); number++) name = `${stem} ${number}.star`;
  return { ...script, name };
}

/** Adds a script to the list, and returns it under the name that it got. */
export function addScript(script: SavedScript): SavedScript {
  const all = latestScripts();
  const added = withUniqueName(script, all);
  store([...all, added]);
  return added;
}

/** Like addScript, but if the list already has the same contents, it returns that script. */
export function addScriptOnce(script: SavedScript): SavedScript {
  const copies = latestScripts().filter((other) => haveSameContents(other, script));
  return copies.find(({ name }) => name === script.name) ?? copies[0] ?? addScript(script);
}

/** Replaces a script in the list. If another tab has changed or deleted it, the new version is added instead. */
export function updateScript(old: SavedScript, next: SavedScript): SavedScript {
  const all = latestScripts();
  const index = all.findIndex((other) => isSameScript(other, old));
  if (index < 0) return addScript(next);
  const updated = withUniqueName(next, all.toSpliced(index, 1));
  store(all.with(index, updated));
  return updated;
}

export function deleteScript(script: SavedScript): void {
  store(latestScripts().filter((other) => !isSameScript(other, script)));
}

const exampleOf = (inputs: Inputs) => examples.find(({ name }) => name === inputs.example);

const ownScriptOf = ({ name, script, table, encoding }: Inputs) => ({
  name: toFileName(name),
  script,
  table,
  encoding,
});

/** Returns the script that is shown, and a function that edits it. Editing an example adds a copy to the list. */
export function useShownScript() {
  const [inputs, change] = useInputs();
  const example = exampleOf(inputs);
  const shown: SavedScript = { ...ownScriptOf(inputs), ...(example && { name: example.name, script: example.text }) };
  const edit = (changes: Partial<SavedScript>, cause?: string) => {
    const next = { ...shown, ...changes };
    change({ example: "own", ...(example ? addScript(next) : updateScript(shown, next)) }, cause);
  };
  return { shown, isExample: example !== undefined, edit };
}

/** Adds the script in the page's inputs to the list if it is missing, as after opening a link or undoing a deletion. */
export function useScriptIsListed(): void {
  const [inputs, change] = useInputs();
  // An old link may hold the user's script while it shows an example.
  const own = !exampleOf(inputs) || inputs.script ? ownScriptOf(inputs) : undefined;
  useLayoutEffect(() => {
    if (own) change({ name: addScriptOnce(own).name });
  }, [JSON.stringify(own)]);
}
