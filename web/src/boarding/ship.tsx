import type { Problem } from "../api/types.gen";
import { faultOf } from "../api/work";
import { Check, Choice, NumberField, Select, Slider } from "../ui/fields";
import { capital, count } from "../ui/format";
import { Card } from "../ui/layout";
import { classOf, groupsOf, type Inputs, isNamed, modded, noMod, type Props, roomOf, writeGroups } from "./inputs";

const mods = [
  ["decks", "Decks"],
  ["max_marines", "Max marines"],
  ["base", "Base defence"],
  ["resistance", "Hull resistance"],
] as const;

export function Ship({
  inputs,
  change,
  ships,
  problems,
  manned,
}: Props & { manned: boolean; problems: (Problem | undefined)[] }) {
  const kind = classOf(inputs, ships);
  const room = roomOf(inputs, ships);
  const fault = (key: string) => problems.map((problem) => faultOf(problem, key)).find(Boolean);
  const isModded = mods.some(([key]) => modded(inputs[key]) !== undefined);

  // A squad of like marines and the goal shrink to fit another ship. A mixed squad is the user's to trim.
  const refit = (next: Partial<Inputs>) => {
    const room = roomOf({ ...inputs, ...next }, ships);
    const groups = groupsOf(inputs.marines);
    const fitted = groups.map((group) => ({ ...group, count: Math.min(group.count, room) }));
    const marines = groups.length === 1 ? writeGroups(fitted) : inputs.marines;
    change({ ...next, marines, survivors: Math.min(inputs.survivors, room) });
  };
  return (
    <Card title="The ship">
      <Choice
        label="Class"
        value={kind?.name ?? ""}
        options={ships.classes.map(({ name }) => name)}
        onChange={(name) => refit({ class: name, ...noMod })}
        hint={kind && `${count(modded(inputs.decks) ?? kind.decks, "deck")}; up to ${count(room, "marine")} can board.`}
      />
      <Select
        label="Race"
        value={ships.races.find((race) => isNamed(race, inputs.race)) ?? ""}
        options={ships.races.map((race) => [race, capital(race)] as const)}
        onChange={(race) => change({ race })}
        fault={fault("race")}
      />
      <Slider
        label="Its marines' fighting skills, summed"
        min={0}
        max={Math.max((room - 1) * ships.max_skill, inputs.enemy_skill)}
        value={inputs.enemy_skill}
        onChange={(enemy_skill) => change({ enemy_skill })}
        fault={fault("enemy_skill")}
      />
      {manned && (
        <Choice
          bare
          label="What becomes of its marines"
          value={inputs.defenders_fall ? "fall" : "stand"}
          options={[
            ["stand", "Stand to the end"],
            ["fall", "Fall on deck 1"],
          ]}
          onChange={(fate) => change({ defenders_fall: fate === "fall" })}
          hint="How many of them die is not known: try both."
        />
      )}
      <div>
        <Check label="Internal sentry lasers" value={inputs.lasers} onChange={(lasers) => change({ lasers })} />
        <Check label="Hull polarising device" value={inputs.polariser} onChange={(polariser) => change({ polariser })} />
      </div>
      {kind && (
        <details open={isModded || undefined}>
          <summary>A mod's numbers</summary>
          <div class="fields">
            {mods.map(([key, label]) => (
              <NumberField
                key={key}
                label={label}
                min={0}
                value={modded(inputs[key]) ?? kind[key]}
                onChange={(value) => change({ [key]: value })}
                fault={fault(key)}
              />
            ))}
            <button type="button" disabled={!isModded} onClick={() => refit(noMod)}>
              As in the game
            </button>
          </div>
        </details>
      )}
    </Card>
  );
}
