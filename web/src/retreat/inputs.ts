import type { HeroesNames } from "../api/types.gen";

/** Its keys and values are those of the operation, and so of the command line. */
export const example = {
  difficulty: "smart",
  ai_attacks: false,
  siege: false,
  no_town: false,
  rules: "article",
  milder: false,

  army: ["12 druid", "20 elf"],
  artifacts: ["Endless Sack"],
  experience: 0,
  attack: 2,
  defence: 1,
  power: 2,
  morale: 0,
  luck: 0,
  spells: ["3 lightning bolt"],

  against: ["4 dragon", "15 minotaur"],
  no_hero: false,
  my_attack: 4,
  my_defence: 3,
  my_power: 1,
  my_morale: 0,
  my_luck: 0,
  my_spells: [] as string[],
};

export type Inputs = typeof example;

export interface Props {
  inputs: Inputs;
  change: (change: Partial<Inputs>) => void;
  names: HeroesNames;
  /** What the server found wrong with an input. */
  fault: (key: keyof Inputs) => string | undefined;
}

/** A stack, or a spell's charges. */
export interface Counted {
  count: number;
  name: string;
  acted?: boolean;
}

export function readCounted(item: string): Counted {
  const [, count = "1", name = item, acted] = /^(?:(-?[\d.]+) )?(.*?)( acted)?$/.exec(item) ?? [];
  return { count: Number(count), name, acted: acted !== undefined };
}

export const writeCounted = ({ count, name, acted }: Counted) => `${count} ${name}${acted ? " acted" : ""}`;
