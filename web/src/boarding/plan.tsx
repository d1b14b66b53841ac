import type { X3Plan } from "../api/types.gen";
import { faultOf, useCall, type Work } from "../api/work";
import { NumberField } from "../ui/fields";
import { count, percent } from "../ui/format";
import { Card } from "../ui/layout";
import { Trouble } from "../ui/trouble";
import { grouped, type Props, roomOf, rosterOf, shipOf, squadOf, writeGroups } from "./inputs";

/** Two ways to meet a goal: fewer or more of the marines at hand, or a full squad of some skill. */
export function Plan({ inputs, change, ships, now }: Props & { now?: number[] }) {
  const room = roomOf(inputs, ships);
  const { survivors } = inputs;
  const isChance = inputs.percent > 0 && inputs.percent <= 100;
  const goal = isChance ? { ...shipOf(inputs), survivors, chance: inputs.percent / 100 } : undefined;
  const roster = rosterOf(inputs, room);
  const { pool } = squadOf(inputs, room);
  // Whoever has like marines can likely find more of them.
  const alike = roster.length === 0 && /^\d+x(\d+)$/.exec(pool);
  const fewest = useCall("boarding/plan", goal && { ...goal, marines: alike ? `${room}x${alike[1]}` : pool });
  const least = useCall("boarding/plan", goal);

  const hire = (squad: number[]) => change({ marines: writeGroups(grouped(squad)) });
  const pick = (squad: number[]) =>
    change({
      sent: roster
        .slice(0, squad.length)
        .map((marine) => marine.place)
        .join(","),
    });
  return (
    <Card title="What it takes" class="plan" busy={fewest.busy || least.busy}>
      <div class="fields">
        <NumberField
          label="Survivors wanted"
          min={1}
          max={room}
          value={survivors}
          onChange={(survivors) => change({ survivors })}
          fault={faultOf(least.problem, "survivors")}
        />
        <NumberField
          label="In % of raids"
          min={1}
          max={100}
          step="any"
          value={inputs.percent}
          onChange={(percent) => change({ percent })}
          fault={isChance ? undefined : "it must be above 0 and at most 100"}
        />
      </div>
      {now && goal && !least.problem && (
        <p>
          Your squad brings {survivors} or more in <b>{percent(now[survivors] ?? 0)}</b> of raids
          {inputs.enemy_skill > 0 && ", if the ship's marines stand to the end"}.
        </p>
      )}
      {goal && <Way name="The fewest marines" work={fewest} onTry={roster.length > 0 ? pick : hire} />}
      {goal && <Way name="The least skill" work={least} onTry={roster.length > 0 ? undefined : hire} />}
    </Card>
  );
}

function Way({ name, work, onTry }: { name: string; work: Work<X3Plan>; onTry?: (squad: number[]) => void }) {
  // Bad input shows at its field already.
  if (work.problem) return work.problem.status === 422 ? null : <Trouble problem={work.problem} />;
  if (!work.result) return null;
  const { squad, met, probability, interval } = work.result;
  const skills = [...new Set([Math.min(...squad), Math.max(...squad)])].join(" to ");
  const marines = <b>{`${count(squad.length, "marine")} of skill ${skills}`}</b>;
  const chance = percent(probability) + (interval ? ` (${interval.map((end) => percent(end)).join(" to ")})` : "");
  return (
    <div class={`way ${work.fresh ? "" : "stale"}`}>
      <div>
        <h3>{name}</h3>
        {met ? (
          <p>
            Send {marines}, for {chance}.
          </p>
        ) : (
          <p>
            None will do. The nearest is {marines}, at {chance}.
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
