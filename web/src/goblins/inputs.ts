import type { Input } from "../api/client";
import type { InputLabels } from "../api/errors";
import type { Upload } from "../api/types.gen";
import { encodingLabel } from "../ui/file-import";

/** The inputs in the page's URL. */
export const defaultInputs = {
  /** The entry list that was played. If it is empty, the example list is used. */
  entries: "",
  /** The list in the editor, if it differs from the one that was played. */
  edited: "",
  games: 50,
  seed: 1,
  /** An empty list means every world. */
  worlds: [] as string[],
  settle: 0,
  /** The tribe that is highlighted in the standings and on the map. */
  tribe: "",
  world: "",
  game: 1,
  /** A negative number means the last week. */
  week: -1,
  /** The advice's budget in games, or 0 for no advice. */
  advice: 0,
  /** The tribe that the advice is for, or "" for a newcomer. */
  for: "",
};

export type Inputs = typeof defaultInputs;
export type Change = (change: Partial<Inputs>) => void;
export type Settings = Pick<Inputs, "games" | "seed" | "worlds" | "settle">;
export type Contest = Input<"goblins/tournament">;

export const inputLabels = {
  entries: "Entry list",
  encoding: encodingLabel,
  games: "Games per world",
  seed: "Seed",
  settle: "Top places to decide",
  world: "World",
  game: "Game",
  week: "Week",
  tribe: "Advice for",
  budget: "Effort",
} satisfies InputLabels;

/** The file name under which the editor's text is sent. */
const listName = "entries";

export const listUpload = (text: string): Upload => ({ name: listName, text });

export function contestInput({ entries, games, seed, worlds, settle }: Inputs): Contest {
  return { entries: entries ? listUpload(entries) : undefined, games, seed, worlds, settle: settle || undefined };
}

/**
 * Returns the line and text of a warning about the entry list, or undefined for any other warning. Unlike errors,
 * warnings arrive as plain strings, so this reads their "file:line: " prefix. It does not depend on their wording.
 */
export function listWarning(warning: string): { line: number; message: string } | undefined {
  const match = warning.match(`^${listName}:(?:(\\d+):)? `);
  if (!match) return undefined;
  const [prefix, line = 0] = match;
  return { line: Number(line), message: warning.slice(prefix.length) };
}

/** Leaves out the warnings about the entry list, because the editor shows those. */
export const withoutListWarnings = (warnings: string[]) => warnings.filter((warning) => !listWarning(warning));
