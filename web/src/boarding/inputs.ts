import type { InputLabels } from "../api/errors";
import type { BoardingClass, BoardingListedMarine, BoardingShips } from "../api/types.gen";
import type { ChangeInputs } from "../shell/page-inputs";
import { encodingLabel } from "../ui/file-import";

/** Marks a number that a mod does not override, so that the ship class's own value applies. */
const notOverridden = -1;

export const noOverrides = {
  decks: notOverridden,
  max_marines: notOverridden,
  base: notOverridden,
  resistance: notOverridden,
};

/** The inputs in the page's URL. */
export const defaultInputs = {
  class: "M7",
  race: "Terran",
  lasers: true,
  polariser: false,
  enemy_skill: 900,
  defenders_fall: false,
  ...noOverrides,

  /** Groups of marines as count x skill, as on the command line: "10x100,5x80". */
  marines: "19x92",
  mechanics: "95,90",
  pod: false,
  /** Each marine as "fighting:mechanical:name". If there is a roster, it replaces `marines` and `mechanics`. */
  roster: [] as string[],
  /** Who boards: positions in the roster, from 1 and separated by commas, or "best" for the best fighters that fit. */
  sent: "best",

  survivors: 10,
  percent: 90,
  bring_mechanics: true,
};

export type Inputs = typeof defaultInputs;

export const inputLabels = {
  class: "Class",
  race: "Race",
  lasers: "Internal sentry lasers",
  polariser: "Hull polarising device",
  enemy_skill: "Defenders' total fighting skill",
  decks: "Decks",
  max_marines: "Max marines",
  base: "Base defence",
  resistance: "Hull resistance",
  marines: "Marines",
  mechanics: "Mechanics",
  pod: "Use a boarding pod",
  survivors: "Survivors wanted",
  chance: "In % of raids",
  bring_mechanics: "Bring the two best mechanics",
  encoding: encodingLabel,
} satisfies InputLabels;

export interface Props {
  inputs: Inputs;
  change: ChangeInputs<Inputs>;
  ships: BoardingShips;
}

export const sameName = (name: string, given: string) => name.toLowerCase() === given.toLowerCase();

export const classOf = (inputs: Inputs, ships: BoardingShips): BoardingClass | undefined =>
  ships.classes.find(({ name }) => sameName(name, inputs.class));

export const overrideOf = (value: number) => (value === notOverridden ? undefined : value);

/** Returns how many marines can board. A mod that changes the ship's maximum of marines changes this equally. */
export function capacityOf(inputs: Inputs, ships: BoardingShips): number {
  const { room: capacity = 1, max_marines = 0 } = classOf(inputs, ships) ?? {};
  return Math.max(1, capacity + (overrideOf(inputs.max_marines) ?? max_marines) - max_marines);
}

export interface Group {
  count: number;
  skill: number;
}

export function parseGroups(marines: string): Group[] {
  return marines.split(",").map((item) => {
    const [skill, count = 1] = item.split("x").toReversed();
    return { count: Number(count) || 0, skill: Number(skill) || 0 };
  });
}

export const formatGroups = (groups: Group[]) => groups.map(({ count, skill }) => `${count}x${skill}`).join(",");

export function groupBySkill(skills: number[]): Group[] {
  const distinct = [...new Set(skills)];
  return distinct.map((skill) => ({ skill, count: skills.filter((other) => other === skill).length }));
}

export const formatMarine = ({ fighting, mechanical, name }: BoardingListedMarine) =>
  `${fighting}:${mechanical ?? ""}:${name}`;

/** Returns the roster with the best fighter first, and marks the marines who are sent. */
export function rankedRoster(inputs: Inputs, capacity: number) {
  const places = new Set(inputs.sent.split(",").map(Number));
  return inputs.roster
    .map((line, i) => {
      const [fighting, mechanical, ...name] = line.split(":");
      return { place: i + 1, name: name.join(":") || `Marine ${i + 1}`, fighting: Number(fighting), mechanical };
    })
    .toSorted((a, b) => b.fighting - a.fighting)
    .map((marine, rank) => ({ ...marine, sent: inputs.sent === "best" ? rank < capacity : places.has(marine.place) }));
}

export type RankedMarine = ReturnType<typeof rankedRoster>[number];

export const countMarines = (groups: Group[]) => groups.reduce((size, group) => size + group.count, 0);

/** Returns the best fighters who fit in the ship. */
export function bestThatFit(groups: Group[], capacity: number): Group[] {
  let room = capacity;
  return groups
    .toSorted((a, b) => b.skill - a.skill)
    .flatMap(({ count, skill }) => {
      const boarding = Math.min(count, room);
      room -= boarding;
      return boarding > 0 ? [{ count: boarding, skill }] : [];
    });
}

export const hasMechanicalSkills = (roster: RankedMarine[]) => Boolean(roster[0]?.mechanical);

/** Returns the skills of some of a roster's marines, in the form that the server takes. */
export function skillsOf(squad: RankedMarine[], inputs: Inputs) {
  return {
    marines: formatGroups(groupBySkill(squad.map((marine) => marine.fighting))) || "0x0",
    mechanics: hasMechanicalSkills(squad) ? squad.map((marine) => marine.mechanical).join(",") : inputs.mechanics,
  };
}

/** Returns the skills of the marines who board. A squad that is too large is not edited, since the ship may change. */
export function squadSkills(inputs: Inputs, capacity: number) {
  if (inputs.roster.length > 0) {
    const sent = rankedRoster(inputs, capacity).filter((marine) => marine.sent);
    return skillsOf(sent.slice(0, capacity), inputs);
  }
  const marines = formatGroups(bestThatFit(parseGroups(inputs.marines), capacity)) || "0x0";
  return { marines, mechanics: inputs.mechanics };
}

/** Returns the input of the hull operation, for a squad with these mechanical skills. */
export function hullInputs(inputs: Inputs, mechanics: string) {
  const { race, pod, polariser } = inputs;
  return { class: inputs.class, race, pod, polariser, mechanics, resistance: overrideOf(inputs.resistance) };
}

/** Returns the inputs that describe the ship, which the raid and plan operations share. */
export const shipInputs = (inputs: Inputs) => ({
  class: inputs.class,
  race: inputs.race,
  lasers: inputs.lasers,
  enemy_skill: inputs.enemy_skill,
  decks: overrideOf(inputs.decks),
  max_marines: overrideOf(inputs.max_marines),
  base: overrideOf(inputs.base),
});
