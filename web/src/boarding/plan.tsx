import type { ComponentChildren } from "preact";
import { fieldError } from "../api/errors";
import { type QueryOf, useCall } from "../api/hooks";
import type { BoardingPlan } from "../api/types.gen";
import { Checkbox, NumberField } from "../ui/fields";
import { formatCount, formatPercent } from "../ui/format";
import { Card } from "../ui/layout";
import { QueryResult, QueryStatus } from "../ui/status";
import {
  bestThatFit,
  capacityOf,
  countMarines,
  formatGroups,
  groupBySkill,
  hasMechanicalSkills,
  hullInputs,
  inputLabels,
  type Props,
  parseGroups,
  type RankedMarine,
  rankedRoster,
  shipInputs,
  skillsOf,
} from "./inputs";

type Goal = ReturnType<typeof shipInputs> & { survivors: number; chance: number };

/** Suggests two squads that meet the user's goal: the fewest of their own marines, and a full squad of low skill. */
export function Plan({ raid, ...props }: Props & { raid: QueryOf<"boarding/raid"> }) {
  const { inputs, change, ships } = props;
  const capacity = capacityOf(inputs, ships);
  const { survivors } = inputs;
  const hasRoster = inputs.roster.length > 0;
  const isChance = inputs.percent > 0 && inputs.percent <= 100;
  const fits = survivors <= capacity;
  const goal = isChance && fits ? { ...shipInputs(inputs), survivors, chance: inputs.percent / 100 } : undefined;
  const lowestSkill = useCall("boarding/plan", goal);
  const replaceSquad = ({ squad }: BoardingPlan) => change({ marines: formatGroups(groupBySkill(squad)) }, tryCause);
  return (
    <Card title="Plan a squad" class="plan" busy={lowestSkill.busy}>
      <div class="fields">
        <NumberField
          label={inputLabels.survivors}
          min={1}
          enforceRange
          value={survivors}
          onChange={(survivors) => change({ survivors })}
          error={fits ? fieldError(lowestSkill.problem, "survivors") : `at most ${capacity} can board this ship`}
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
      {goal && !raid.problem && (
        <QueryResult query={raid} class="current-odds">
          {({ decks }, { enemy_skill }) => (
            <p>
              Once aboard, your squad has {survivors} or more survivors in{" "}
              <b>{formatPercent(decks.at(-1)?.at_least[survivors] ?? 0)}</b> of raids
              {enemy_skill ? ", if the defenders survive" : ""}.
            </p>
          )}
        </QueryResult>
      )}
      {goal && hasRoster && <FewestOfRoster {...props} goal={goal} />}
      {goal && !hasRoster && <FewestOfGroups {...props} goal={goal} onTry={replaceSquad} />}
      {goal && <Suggestion name="The lowest skill" query={lowestSkill} onTry={hasRoster ? undefined : replaceSquad} />}
    </Card>
  );
}

const tryCause = "trying the suggested squad";

const fewestName = "The fewest marines";

function FewestOfGroups({ inputs, ships, goal, onTry }: Props & { goal: Goal; onTry: (plan: BoardingPlan) => void }) {
  const capacity = capacityOf(inputs, ships);
  const groups = parseGroups(inputs.marines);
  const [skill, otherSkill] = new Set(groups.map((group) => group.skill));
  // If all the marines have the same skill, assume that the user can hire more of them.
  const canHire = otherSkill === undefined;
  const marines = canHire ? `${capacity}x${skill}` : formatGroups(bestThatFit(groups, capacity));
  const query = useCall("boarding/plan", { ...goal, marines });
  const size = countMarines(groups);
  const needsMore = (query.result?.squad.length ?? 0) > size;
  return (
    <Suggestion name={fewestName} query={query} onTry={onTry}>
      {canHire && needsMore && <p class="muted small">You have {size}, so this assumes that you can hire more.</p>}
      {!canHire && <p class="muted small">Your marines differ in skill, so this chooses only from your {size}.</p>}
    </Suggestion>
  );
}

/** Writes a roster for the server, with each marine's place as its name, so that the plan says who is sent. */
function rosterUpload(roster: RankedMarine[]) {
  const header = hasMechanicalSkills(roster) ? "name,fighting,mechanical" : "name,fighting";
  const rows = roster.map(({ place, fighting, mechanical }) => `no${place},${fighting},${mechanical}`);
  return { name: "roster", text: [header, ...rows].join("\n") };
}

function FewestOfRoster({ inputs, change, goal }: Props & { goal: Goal }) {
  const roster = rankedRoster(inputs, 0);
  const hasMechanics = hasMechanicalSkills(roster);
  const bring_mechanics = hasMechanics && inputs.bring_mechanics;
  const query = useCall("boarding/plan", { ...goal, marines: rosterUpload(roster), bring_mechanics });
  const squad = roster.filter(({ place }) => query.result?.names?.includes(`no${place}`));
  const { mechanics } = skillsOf(squad, inputs);
  const hull = useCall("boarding/hull", query.isCurrent ? hullInputs(inputs, mechanics) : undefined);
  const send = () => change({ sent: squad.map(({ place }) => place).join(",") }, tryCause);
  return (
    <>
      {hasMechanics && (
        <Checkbox
          label={inputLabels.bring_mechanics}
          value={bring_mechanics}
          onChange={(bring_mechanics) => change({ bring_mechanics })}
        />
      )}
      <Suggestion
        name={fewestName}
        query={{ ...query, busy: query.busy || hull.busy, isCurrent: query.isCurrent && !hull.busy }}
        onTry={send}
      >
        {hull.result && !hull.problem && (
          <p>They cut through the hull in {formatPercent(hull.result.probability)} of attempts.</p>
        )}
      </Suggestion>
    </>
  );
}

interface SuggestionProps {
  name: string;
  query: QueryOf<"boarding/plan">;
  onTry?: (plan: BoardingPlan) => void;
  /** Notes to show under the suggested squad. */
  children?: ComponentChildren;
}

function Suggestion({ name, query, onTry, children }: SuggestionProps) {
  // An error in an input is already shown at its field.
  if (query.problem) return query.problem.status === 422 ? null : <QueryStatus query={query} />;
  return (
    <div aria-busy={query.busy}>
      <QueryResult query={query} class="suggestion">
        {(plan) => (
          <>
            <div class="suggested-squad">
              <h3>{name}</h3>
              <SuggestedSquad plan={plan} />
              {children}
            </div>
            {plan.met && onTry && (
              <button
                type="button"
                aria-label={`Try it: ${name.toLowerCase()}`}
                disabled={!query.isCurrent}
                onClick={() => onTry(plan)}
              >
                Try it
              </button>
            )}
          </>
        )}
      </QueryResult>
    </div>
  );
}

function SuggestedSquad({ plan: { squad, met, probability, interval } }: { plan: BoardingPlan }) {
  const skills = [...new Set([Math.min(...squad), Math.max(...squad)])].join(" to ");
  const marines = <b>{`${formatCount(squad.length, "marine")} of skill ${skills}`}</b>;
  const range = interval ? ` (${interval.map((end) => formatPercent(end)).join(" to ")})` : "";
  const chance = `${formatPercent(probability)}${range} once aboard`;
  if (met) {
    return (
      <p>
        Send {marines}, for a chance of {chance}.
      </p>
    );
  }
  return (
    <p>
      No squad meets the goal. The closest is {marines}, with a chance of {chance}.
    </p>
  );
}
