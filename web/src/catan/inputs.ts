import type { Input } from "../api/client";

export const example = {
  /** "make" or "score". */
  mode: "make",

  /** The board that was made or opened. A seed would not do, as another version may search differently. */
  code: "C1-CH33B-M1RWK-G0NH5-APGMA-4XPZRX",
  /** 0 for the map's own number. */
  players: 0,
  /** Hexes, counted from 1. */
  locked: [] as string[],
  allow_adjacent_reds: false,
  allow_adjacent_numbers: false,
  allow_adjacent_resources: false,
  separate_2_and_12: false,
  shuffle_harbours: false,
  desert: "",
  max_pips: 0,
  objective: "all",

  /** The board that is being entered: its tiles as in a board's text, with commas between them, and its harbours' kinds. */
  tiles: "",
  harbours: "",
  table_players: 4,
};

export type Inputs = typeof example;

export interface Props {
  inputs: Inputs;
  change: (change: Partial<Inputs>) => void;
}

export const mapFor = (players: number) => (players > 4 ? "extended" : "base");

export function rulesOf(inputs: Inputs): Input<"catan/generate"> {
  const { mode, code, players, locked, tiles, harbours, table_players, ...rules } = inputs;
  return rules;
}
