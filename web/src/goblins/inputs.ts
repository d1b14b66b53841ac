import type { Input } from "../api/client";
import type { InputLabels } from "../api/errors";
import type { Upload } from "../api/types.gen";
import type { ChangeInputs } from "../shell/page-inputs";
import { encodingLabel } from "../ui/file-import";

/** The inputs in the page's URL. */
export const defaultInputs = {
  /** The entry list that was played. If it is empty, the example list is used. */
  entries: "",
  /** The list in the editor, if it differs from the one that was played. */
  edited: "",
  /** Whether the editor is empty. An empty `edited` cannot say so, because it means that there are no edits. */
  emptied: false,
  /** -1 means the default; see gamesOf. */
  games: -1,
  /** The seed is text, because JavaScript's numbers are exact only up to 2^53. */
  seed: "1",
  /** An empty list means every world. */
  worlds: [] as string[],
  settle: 0,
  /** Whether the settings in the form differ from those that were played. If so, the next four inputs hold them. */
  settings_edited: false,
  edited_games: -1,
  edited_seed: "1",
  edited_worlds: [] as string[],
  edited_settle: 0,
  /** The tribe that is highlighted in the standings and on the map. */
  tribe: "",
  world: "",
  game: 1,
  /** A negative number means the last week. */
  week: -1,
  /** The playback's speed. */
  speed: "Steady",
  /** The budget that is chosen for advice, until the user asks for it. */
  effort: 3000,
  /** The advice's budget in games, or 0 for no advice. */
  advice: 0,
  /** The tribe that the advice is for, or "" for a newcomer. */
  for: "",
};

export type Inputs = typeof defaultInputs;
export type Change = ChangeInputs<Inputs>;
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

/** Returns the games per world. The defaults are those of the command line. */
export function gamesOf({ games, settle }: Settings): number {
  if (games !== defaultInputs.games) return games;
  return settle > 0 ? 2000 : 50;
}

export function contestInput(inputs: Inputs): Contest {
  const { entries, seed, worlds, settle } = inputs;
  const list = entries ? listUpload(entries) : undefined;
  return { entries: list, games: gamesOf(inputs), seed: seed.trim(), worlds, settle: settle || undefined };
}

export const playedSettings = ({ games, seed, worlds, settle }: Inputs): Settings => ({ games, seed, worlds, settle });

/** Returns the settings that the form shows. They take effect when the user runs the contest. */
export function editedSettings(inputs: Inputs): Settings {
  if (!inputs.settings_edited) return playedSettings(inputs);
  const { edited_games: games, edited_seed: seed, edited_worlds: worlds, edited_settle: settle } = inputs;
  return { games, seed, worlds, settle };
}

/** Returns the changes that make the form show some settings. */
export function editSettings(inputs: Inputs, settings: Settings): Partial<Inputs> {
  const isEdited = JSON.stringify(settings) !== JSON.stringify(playedSettings(inputs));
  const { games, seed, worlds, settle } = isEdited ? settings : defaultInputs;
  return {
    settings_edited: isEdited,
    edited_games: games,
    edited_seed: seed,
    edited_worlds: worlds,
    edited_settle: settle,
  };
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
