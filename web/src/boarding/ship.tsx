import type { X3Hull, X3Raid } from "../api/types.gen";
import { faultOf, type Work } from "../api/work";
import { Check, Choice, NumberField, Select, Slider } from "../ui/fields";
import { capital, count } from "../ui/format";
import { Card } from "../ui/layout";
import { Status } from "../ui/status";
import { classOf, groupsOf, type Inputs, isNamed, modded, noMod, type Props, roomOf, writeGroups } from "./inputs";

const mods = [
  ["decks", "Decks"],
  ["max_marines", "Max marines"],
  ["base", "Base defence"],
  ["resistance", "Hull resistance"],
] as const;

export function Ship({ inputs, change, ships, raid, cut }: Props & { raid: Work<X3Raid>; cut: Work<X3Hull> }) {
  const kind = classOf(inputs, ships);
  const room = roomOf(inputs, ships);
  const fault = (key: string) => faultOf(raid.problem, key) ?? faultOf(cut.problem, key);
  const mostSkill = (room: number) => (room - 1) * ships.max_skill;
  const isModded = mods.some(([key]) => modded(inputs[key]) !== undefined);

  // What does not fit another ship shrinks, and a full squad stays full. A mixed one is the user's to trim.
  const refit = (next: Partial<Inputs>) => {
    const newRoom = roomOf({ ...inputs, ...next }, ships);
    const groups = groupsOf(inputs.marines);
    const fitted = groups.map(({ count, skill }) => ({ skill, count: count >= Math.min(room, newRoom) ? newRoom : count }));
    change({
      ...next,
      marines: groups.length === 1 ? writeGroups(fitted) : inputs.marines,
      enemy_skill: Math.min(inputs.enemy_skill, mostSkill(newRoom)),
      survivors: inputs.survivors > newRoom ? Math.ceil(newRoom / 2) : inputs.survivors,
    });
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
        max={mostSkill(room)}
        value={inputs.enemy_skill}
        onChange={(enemy_skill) => change({ enemy_skill })}
        fault={fault("enemy_skill")}
      />
      {raid.result?.decks_if_defenders_fall && (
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
      {!raid.problem && <Status work={raid} />}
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
