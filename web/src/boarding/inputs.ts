import type { X3Class, X3ListedMarine, X3Ships } from "../api/types.gen";

/** The value of a mod's number that is as the class has it. */
export const unchanged = -1;

export const noMod = { decks: unchanged, max_marines: unchanged, base: unchanged, resistance: unchanged };

export const example = {
  class: "M7",
  race: "Terran",
  lasers: true,
  polariser: false,
  enemy_skill: 900,
  defenders_fall: false,
  ...noMod,

  /** As on the command line, such as 10x100,5x80. */
  marines: "19x92",
  mechanics: "95,90",
  pod: false,
  /** Each as fighting:mechanical:name. With a roster, marines and mechanics come from those who are sent. */
  roster: [] as string[],
  /** Places in the roster from 1, with commas between them, or "best" for as many of the best as can board. */
  sent: "best",

  survivors: 10,
  percent: 90,
};

export type Inputs = typeof example;

export interface Props {
  inputs: Inputs;
  change: (change: Partial<Inputs>) => void;
  ships: X3Ships;
}

export const isNamed = (name: string, given: string) => name.toLowerCase() === given.toLowerCase();

export const classOf = (inputs: Inputs, ships: X3Ships): X3Class | undefined =>
  ships.classes.find(({ name }) => isNamed(name, inputs.class));

export const modded = (value: number) => (value === unchanged ? undefined : value);

/** How many can board, which a mod moves with the ship's own number of marines. */
export function roomOf(inputs: Inputs, ships: X3Ships): number {
  const { room = 1, max_marines = 0 } = classOf(inputs, ships) ?? {};
  return Math.max(1, room + (modded(inputs.max_marines) ?? max_marines) - max_marines);
}

export interface Group {
  count: number;
  skill: number;
}

export function groupsOf(marines: string): Group[] {
  return marines.split(",").map((item) => {
    const [skill, count = 1] = item.split("x").toReversed();
    return { count: Number(count) || 0, skill: Number(skill) || 0 };
  });
}

export const writeGroups = (groups: Group[]) => groups.map(({ count, skill }) => `${count}x${skill}`).join(",");

export const grouped = (skills: number[]): Group[] =>
  [...new Set(skills)].map((skill) => ({ skill, count: skills.filter((other) => other === skill).length }));

export const writeMarine = ({ fighting, mechanical, name }: X3ListedMarine) => `${fighting}:${mechanical ?? ""}:${name}`;

/** The roster from the best fighter down, and who of it is sent. */
export function rosterOf(inputs: Inputs, room: number) {
  const places = new Set(inputs.sent.split(",").map(Number));
  return inputs.roster
    .map((line, i) => {
      const [fighting, mechanical, ...name] = line.split(":");
      return { place: i + 1, name: name.join(":") || `Marine ${i + 1}`, fighting: Number(fighting), mechanical };
    })
    .toSorted((a, b) => b.fighting - a.fighting)
    .map((marine, rank) => ({ ...marine, sent: inputs.sent === "best" ? rank < room : places.has(marine.place) }));
}

/** The skills to ask the server about: of those who go, and of all that a plan may pick from. */
export function squadOf(inputs: Inputs, room: number) {
  const roster = rosterOf(inputs, room);
  const { marines, mechanics } = inputs;
  if (roster.length === 0) return { marines, mechanics, pool: marines };
  const sent = roster.filter((marine) => marine.sent);
  const fighting = (some: typeof roster) => writeGroups(grouped(some.map((marine) => marine.fighting)));
  return {
    marines: fighting(sent) || "0x0",
    mechanics: roster[0]?.mechanical ? sent.map((marine) => marine.mechanical).join(",") : mechanics,
    pool: fighting(roster),
  };
}

/** What a raid and a plan both need to know of the ship. */
export const shipOf = (inputs: Inputs) => ({
  class: inputs.class,
  race: inputs.race,
  lasers: inputs.lasers,
  enemy_skill: inputs.enemy_skill,
  decks: modded(inputs.decks),
  max_marines: modded(inputs.max_marines),
  base: modded(inputs.base),
});
