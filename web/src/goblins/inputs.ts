import type { Input } from "../api/client";
import type { Upload } from "../api/types.gen";

/** What the address holds. */
export const example = {
  /** The list that was played; none is the example field. */
  entries: "",
  /** The list in the editor, if it has changed since. */
  edited: "",
  games: 50,
  seed: 1,
  /** None is all of them. */
  worlds: [] as string[],
  settle: 0,
  /** The one that is picked out in the standings and on the map. */
  tribe: "",
  world: "",
  game: 1,
  /** Below 0 is the last. */
  week: -1,
  /** The budget of the advice, if any is asked for, and the tribe that it is for. */
  advice: 0,
  for: "",
};

export type Inputs = typeof example;
export type Change = (change: Partial<Inputs>) => void;
export type Settings = Pick<Inputs, "games" | "seed" | "worlds" | "settle">;
export type Contest = Input<"goblins/tournament">;

export const listName = "entries";

export const listOf = (text: string): Upload => ({ name: listName, text });

export function contestOf({ entries, games, seed, worlds, settle }: Inputs): Contest {
  return { entries: entries ? listOf(entries) : undefined, games, seed, worlds, settle: settle || undefined };
}

/** Leaves out the warnings about the list, which the editor shows. */
export const besidesList = (warnings: string[]) => warnings.filter((warning) => !warning.startsWith(`${listName}:`));
