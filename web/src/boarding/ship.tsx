import { fieldError } from "../api/errors";
import type { Query } from "../api/hooks";
import type { BoardingHull, BoardingRaid } from "../api/types.gen";
import { Checkbox, NumberField, RadioGroup, Select, Slider } from "../ui/fields";
import { capitalise, formatCount } from "../ui/format";
import { Card } from "../ui/layout";
import { QueryStatus } from "../ui/status";
import {
  capacityOf,
  classOf,
  formatGroups,
  type Inputs,
  inputLabels,
  noOverrides,
  overrideOf,
  type Props,
  parseGroups,
  sameName,
} from "./inputs";

/** The numbers that a mod can override. */
const overridable = ["decks", "max_marines", "base", "resistance"] as const;

interface ShipProps extends Props {
  raid: Query<BoardingRaid>;
  hullQuery: Query<BoardingHull>;
}

export function Ship({ inputs, change, ships, raid, hullQuery }: ShipProps) {
  const shipClass = classOf(inputs, ships);
  const capacity = capacityOf(inputs, ships);
  const decks = overrideOf(inputs.decks) ?? shipClass?.decks ?? 0;
  const error = (key: string) => fieldError(raid.problem, key) ?? fieldError(hullQuery.problem, key);
  const maxEnemySkill = (capacity: number) => (capacity - 1) * ships.max_skill;
  const hasOverrides = overridable.some((key) => overrideOf(inputs[key]) !== undefined);

  // Changes the ship, and reduces any numbers that are too large for it. A full squad of one skill stays full. A
  // squad of mixed skills is left for the user to adjust.
  const changeShip = (next: Partial<Inputs>) => {
    const newCapacity = capacityOf({ ...inputs, ...next }, ships);
    const groups = parseGroups(inputs.marines);
    const fitted = groups.map(({ count, skill }) => ({
      skill,
      count: count >= Math.min(capacity, newCapacity) ? newCapacity : count,
    }));
    change({
      ...next,
      marines: groups.length === 1 ? formatGroups(fitted) : inputs.marines,
      enemy_skill: Math.min(inputs.enemy_skill, maxEnemySkill(newCapacity)),
      survivors: inputs.survivors > newCapacity ? Math.ceil(newCapacity / 2) : inputs.survivors,
    });
  };
  return (
    <Card title="The ship">
      <RadioGroup
        label={inputLabels.class}
        value={shipClass?.name ?? ""}
        options={ships.classes.map(({ name }) => name)}
        onChange={(name) => changeShip({ class: name, ...noOverrides })}
        hint={shipClass && `${formatCount(decks, "deck")}; up to ${formatCount(capacity, "marine")} can board.`}
      />
      <Select
        label={inputLabels.race}
        value={ships.races.find((race) => sameName(race, inputs.race)) ?? ""}
        options={ships.races.map((race) => [race, capitalise(race)] as const)}
        onChange={(race) => change({ race })}
        error={error("race")}
      />
      <Slider
        label={inputLabels.enemy_skill}
        min={0}
        max={maxEnemySkill(capacity)}
        value={inputs.enemy_skill}
        onChange={(enemy_skill) => change({ enemy_skill })}
        error={error("enemy_skill")}
      />
      {raid.result?.decks_if_defenders_fall && (
        <RadioGroup
          hideLabel
          label="What happens to the defenders"
          value={inputs.defenders_fall ? "fall" : "stand"}
          options={[
            ["stand", "Survive to the end"],
            ["fall", "Die on deck 1"],
          ]}
          onChange={(fate) => change({ defenders_fall: fate === "fall" })}
          hint="It is not known how many defenders die, so try both."
        />
      )}
      <div>
        <Checkbox label={inputLabels.lasers} value={inputs.lasers} onChange={(lasers) => change({ lasers })} />
        <Checkbox
          label={inputLabels.polariser}
          value={inputs.polariser}
          onChange={(polariser) => change({ polariser })}
        />
      </div>
      {!raid.problem && <QueryStatus query={raid} />}
      {shipClass && (
        <details open={hasOverrides || undefined}>
          <summary>Values for a modded game</summary>
          <div class="fields">
            {overridable.map((key) => (
              <NumberField
                key={key}
                label={inputLabels[key]}
                min={0}
                value={overrideOf(inputs[key]) ?? shipClass[key]}
                onChange={(value) => change({ [key]: value })}
                error={error(key)}
              />
            ))}
            <button type="button" disabled={!hasOverrides} onClick={() => changeShip(noOverrides)}>
              Reset
            </button>
          </div>
        </details>
      )}
    </Card>
  );
}
