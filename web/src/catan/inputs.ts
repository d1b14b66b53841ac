import type { Input } from "../api/client";
import type { InputLabels } from "../api/errors";

/** The inputs in the page's URL. */
export const defaultInputs = {
  /** "make" or "score". */
  mode: "make",

  /** The board's share code. A seed would not be enough, because another version may search differently. */
  code: "C1-CH33B-M1RWK-G0NH5-APGMA-4XPZRX",
  /** 0 means the map's default number of players. */
  players: 0,
  /** The locked hexes, numbered from 1. */
  locked: [] as string[],
  allow_adjacent_reds: false,
  allow_adjacent_numbers: false,
  allow_adjacent_resources: false,
  separate_2_and_12: false,
  shuffle_harbours: false,
  desert: "",
  max_pips: 0,
  objective: "all",

  /** The board that is being entered: comma-separated tiles, such as "ore:8", and comma-separated kinds of harbour. */
  tiles: "",
  harbours: "",
  table_players: 4,
};

export type Inputs = typeof defaultInputs;

export const inputLabels = {
  board: "Another board's code or text",
  players: "Players",
  desert: "Desert",
  max_pips: "Pips at a corner",
  objective: "Optimise for",
  separate_2_and_12: "No 2 or 12 next to a 2 or 12",
  shuffle_harbours: "Shuffle the harbours",
  // The checkboxes of the allow_adjacent inputs have the opposite sense, so their labels would mislead in an error.
} satisfies InputLabels;

export interface Props {
  inputs: Inputs;
  change: (change: Partial<Inputs>) => void;
}

export const mapFor = (players: number) => (players > 4 ? "extended" : "base");

/** Returns the inputs that are house rules. */
export function houseRulesOf(inputs: Inputs): Input<"catan/generate"> {
  const { mode, code, players, locked, tiles, harbours, table_players, ...rules } = inputs;
  return rules;
}
