import { fieldError } from "../api/errors";
import type { Query } from "../api/hooks";
import type { BoardingHull, BoardingRaid } from "../api/types.gen";
import { Checkbox, NumberField, RadioGroup, Select, Slider } from "../ui/fields";
import { capitalise, formatCount } from "../ui/format";
import { Card } from "../ui/layout";
import { QueryStatus } from "../ui/status";
import { capacityOf, classOf, inputLabels, noOverrides, overrideOf, type Props, sameName } from "./inputs";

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
  const maxEnemySkill = (capacity - 1) * ships.max_skill;
  const hasOverrides = overridable.some((key) => overrideOf(inputs[key]) !== undefined);
  // A mod's values belong to one class. Nothing else changes, so that the user can compare ships with one squad.
  const setClass = (name: string) =>
    change({ class: name, ...noOverrides }, hasOverrides ? "choosing a class without your modded values" : undefined);
  return (
    <Card title="The ship">
      <RadioGroup
        label={inputLabels.class}
        value={shipClass?.name ?? ""}
        options={ships.classes.map(({ name }) => name)}
        onChange={setClass}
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
        max={Math.max(maxEnemySkill, inputs.enemy_skill)}
        value={inputs.enemy_skill}
        onChange={(enemy_skill) => change({ enemy_skill })}
        error={error("enemy_skill")}
        hint={
          inputs.enemy_skill > maxEnemySkill
            ? `This ship's defenders can have at most ${maxEnemySkill} in the unmodded game.`
            : undefined
        }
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
      {hullQuery.problem?.status !== 422 && <QueryStatus query={hullQuery} />}
      {shipClass && (
        <details open={hasOverrides || undefined}>
          <summary>Values for a modded game</summary>
          <div class="fields">
            {overridable.map((key) => (
              <NumberField
                key={key}
                label={inputLabels[key]}
                min={0}
                enforceRange
                value={overrideOf(inputs[key]) ?? shipClass[key]}
                onChange={(value) => change({ [key]: value })}
                error={error(key)}
              />
            ))}
            <button
              type="button"
              disabled={!hasOverrides}
              onClick={() => change(noOverrides, "resetting the modded values")}
            >
              Reset
            </button>
          </div>
        </details>
      )}
    </Card>
  );
}
