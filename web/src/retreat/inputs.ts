import type { Input } from "../api/client";
import type { InputLabels } from "../api/errors";
import type { RetreatNames } from "../api/types.gen";
import type { ChangeInputs } from "../shell/page-inputs";

/** The inputs in the page's URL. The keys are those of the retreat operation. */
export const defaultInputs = {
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

type Inputs = typeof defaultInputs;

/** Returns the operation's input. With no hero, the hero's fields are hidden, so their values are kept but not sent. */
export function battleOf(inputs: Inputs): Input<"retreat"> {
  const { my_attack, my_defence, my_power, my_morale, my_luck, my_spells, ...withoutHero } = inputs;
  return inputs.no_hero ? withoutHero : inputs;
}

export const inputLabels = {
  difficulty: "Difficulty",
  ai_attacks: "Attacker",
  rules: "Source of the rules",

  army: "Computer's army",
  artifacts: "Computer's artifacts",
  experience: "Experience",
  attack: "Computer's attack",
  defence: "Computer's defence",
  power: "Computer's power",
  morale: "Computer's morale",
  luck: "Computer's luck",
  spells: "Computer's combat spells",

  against: "Your army",
  my_attack: "Your attack",
  my_defence: "Your defence",
  my_power: "Your power",
  my_morale: "Your morale",
  my_luck: "Your luck",
  my_spells: "Your combat spells",
} satisfies InputLabels;

export interface Props {
  inputs: Inputs;
  change: ChangeInputs<Inputs>;
  names: RetreatNames;
  /** Returns the text of the server's error in an input, if there is one. */
  error: (key: keyof Inputs) => string | undefined;
}

/** A stack of creatures, or a spell with its number of charges. */
export interface CountedItem {
  count: number;
  name: string;
  acted?: boolean;
}

/** Parses an item such as "12 druid" or "12 druid acted". The count is 1 if it is left out. */
export function parseCountedItem(item: string): CountedItem {
  const [, count = "1", name = item, acted] = /^(?:(-?[\d.]+) )?(.*?)( acted)?$/.exec(item) ?? [];
  return { count: Number(count), name, acted: acted !== undefined };
}

export const formatCountedItem = ({ count, name, acted }: CountedItem) => `${count} ${name}${acted ? " acted" : ""}`;
