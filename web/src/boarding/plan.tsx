import { fieldError } from "../api/errors";
import { type Query, useCall } from "../api/hooks";
import type { BoardingPlan } from "../api/types.gen";
import { NumberField } from "../ui/fields";
import { formatCount, formatPercent } from "../ui/format";
import { Card } from "../ui/layout";
import { ErrorMessage } from "../ui/status";
import {
  capacityOf,
  formatGroups,
  groupBySkill,
  inputLabels,
  type Props,
  rankedRoster,
  shipInputs,
  squadSkills,
} from "./inputs";

/**
 * Suggests two squads that meet the user's goal: the fewest of their own marines, and a full squad of the lowest
 * skill. `currentOdds[n]` is the chance that at least n of the current squad survive.
 */
export function Plan({ inputs, change, ships, currentOdds }: Props & { currentOdds?: number[] }) {
  const capacity = capacityOf(inputs, ships);
  const { survivors } = inputs;
  const isChance = inputs.percent > 0 && inputs.percent <= 100;
  const goal = isChance ? { ...shipInputs(inputs), survivors, chance: inputs.percent / 100 } : undefined;
  const roster = rankedRoster(inputs, capacity);
  const { pool } = squadSkills(inputs, capacity);
  // If all the marines have the same skill, assume that the user can hire more of them.
  const sameSkill = roster.length === 0 && /^\d+x(\d+)$/.exec(pool);
  const fewestMarines = useCall(
    "boarding/plan",
    goal && { ...goal, marines: sameSkill ? `${capacity}x${sameSkill[1]}` : pool },
  );
  const lowestSkill = useCall("boarding/plan", goal);

  const replaceSquad = (squad: number[]) => change({ marines: formatGroups(groupBySkill(squad)) });
  const sendFromRoster = (squad: number[]) => {
    const best = roster.slice(0, squad.length);
    change({ sent: best.map((marine) => marine.place).join(",") });
  };
  return (
    <Card title="Plan a squad" class="plan" busy={fewestMarines.busy || lowestSkill.busy}>
      <div class="fields">
        <NumberField
          label={inputLabels.survivors}
          min={1}
          max={capacity}
          value={survivors}
          onChange={(survivors) => change({ survivors })}
          error={fieldError(lowestSkill.problem, "survivors")}
        />
        <NumberField
          label={inputLabels.chance}
          min={1}
          max={100}
          step="any"
          value={inputs.percent}
          onChange={(percent) => change({ percent })}
          error={isChance ? undefined : "the percentage must be above 0 and at most 100"}
        />
      </div>
      {currentOdds && goal && !lowestSkill.problem && (
        <p>
          Your squad has {survivors} or more survivors in <b>{formatPercent(currentOdds[survivors] ?? 0)}</b> of raids
          {inputs.enemy_skill > 0 && ", if the defenders survive"}.
        </p>
      )}
      {goal && (
        <Suggestion
          name="The fewest marines"
          query={fewestMarines}
          onTry={roster.length > 0 ? sendFromRoster : replaceSquad}
        />
      )}
      {goal && (
        <Suggestion name="The lowest skill" query={lowestSkill} onTry={roster.length > 0 ? undefined : replaceSquad} />
      )}
    </Card>
  );
}

function Suggestion({
  name,
  query,
  onTry,
}: {
  name: string;
  query: Query<BoardingPlan>;
  onTry?: (squad: number[]) => void;
}) {
  // An error in an input is already shown at its field.
  if (query.problem) return query.problem.status === 422 ? null : <ErrorMessage problem={query.problem} />;
  if (!query.result) return null;
  const { squad, met, probability, interval } = query.result;
  const skills = [...new Set([Math.min(...squad), Math.max(...squad)])].join(" to ");
  const marines = <b>{`${formatCount(squad.length, "marine")} of skill ${skills}`}</b>;
  const chance =
    formatPercent(probability) + (interval ? ` (${interval.map((end) => formatPercent(end)).join(" to ")})` : "");
  return (
    <div class={`suggestion ${query.isCurrent ? "" : "stale"}`}>
      <div>
        <h3>{name}</h3>
        {met ? (
          <p>
            Send {marines}, for a chance of {chance}.
          </p>
        ) : (
          <p>
            No squad meets the goal. The closest is {marines}, with a chance of {chance}.
          </p>
        )}
      </div>
      {met && onTry && (
        <button type="button" aria-label={`Try it: ${name.toLowerCase()}`} onClick={() => onTry(squad)}>
          Try it
        </button>
      )}
    </div>
  );
}
