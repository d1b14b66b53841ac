import type { DiceoddsRoll, Problem } from "../api/types.gen";
import { useCall } from "../api/work";
import { seriesColour } from "../ui/colours";
import { NumberField } from "../ui/fields";
import { brief, sentence } from "../ui/format";
import { Card, Scroller } from "../ui/layout";
import { Rows } from "../ui/rows";
import { Status } from "../ui/status";
import { Distribution } from "./distribution";
import { Figures } from "./figures";
import { useInputs } from "./inputs";
import { Notation } from "./notation";
import { Saver } from "./saver";

/** As many as there are colours. */
const mostRolls = 8;

/** An address drops an empty item, so an empty field is kept as a space. */
const blank = " ";

export function Dice() {
  const [{ dice, depth }, change] = useInputs();
  const expressions = dice.filter((expression) => expression.trim() !== "");
  const explodes = expressions.some((expression) => expression.includes("!"));
  const input = { expressions, brief: true, ...(explodes && { depth }) };
  const work = useCall("dice", expressions.length > 0 ? input : undefined);
  const rolls = work.result && ("rolls" in work.result ? work.result.rolls : [work.result]);
  const add = (expression: string) => change({ dice: [...expressions.slice(0, mostRolls - 1), expression] });
  const isPlaced = expressions.some((expression) => faultIn(work.problem, expression));
  return (
    <div class="lab-dice">
      <Card title="Rolls" class="lab-rolls">
        <Expressions problem={work.problem} />
        {explodes && (
          <NumberField label="Most explosions in a row" value={depth} min={0} max={100} onChange={(depth) => change({ depth })} />
        )}
      </Card>
      <Card title="Exact odds" class="lab-results" busy={work.busy}>
        {!isPlaced && <Status work={work} />}
        {expressions.length === 0 && <p class="quiet">Type a roll, such as 2d6+1, to see its odds.</p>}
        {isPlaced && !rolls && <p class="quiet">The odds will show once the marked roll is mended.</p>}
        {rolls && expressions.length > 0 && (
          <div class={work.fresh ? "stack" : "stack stale"}>
            <Summaries rolls={rolls} />
            <Distribution open of="Result" all={rolls.map((roll) => ({ name: roll.expression, outcomes: roll.distribution }))} />
            <Saver operation="dice" input={input} name="dice" disabled={!work.fresh} />
          </div>
        )}
      </Card>
      <Notation onTry={add} />
    </div>
  );
}

/** The server's message quotes the expression, with a caret under the fault. */
const faultIn = (problem: Problem | undefined, expression: string) =>
  problem?.errors?.find(({ message }) => message.split("\n")[1]?.trim() === expression.trim())?.message;

function Expressions({ problem }: { problem?: Problem }) {
  const [{ dice }, change] = useInputs();
  return (
    <Rows
      label="In dice notation"
      rowName="Roll"
      rows={dice}
      onChange={(dice) => change({ dice })}
      addLabel="Compare with another"
      next={dice.length < mostRolls ? blank : undefined}
      least={1}
    >
      {(expression, set, name, i, add) => {
        const [fault, ...place] = faultIn(problem, expression)?.split("\n") ?? [];
        const colour = seriesColour(dice.slice(0, i).filter((earlier) => earlier.trim()).length);
        return (
          <>
            <span class="swatch" style={{ background: `var(${expression.trim() ? colour : "--rule"})` }} />
            <input
              type="text"
              aria-label={name}
              aria-invalid={Boolean(fault)}
              value={expression === blank ? "" : expression}
              placeholder="2d6+1"
              spellcheck={false}
              autocapitalize="off"
              autocomplete="off"
              onInput={(event) => set(event.currentTarget.value || blank)}
              onKeyDown={(event) => event.key === "Enter" && add()}
            />
            {fault && (
              <div class="fault small" role="alert">
                <pre>{place.join("\n")}</pre>
                {sentence(fault)}
              </div>
            )}
          </>
        );
      }}
    </Rows>
  );
}

function Summaries({ rolls }: { rolls: DiceoddsRoll[] }) {
  return (
    <>
      <Scroller label="Figures of each roll">
        <Figures
          of="Roll"
          rows={rolls.map((roll, i) => ({
            ...roll,
            name: roll.expression,
            colour: seriesColour(i),
            mean: brief(roll.mean, 5),
            outcomes: roll.distribution,
          }))}
        />
      </Scroller>
      {rolls.map(
        ({ expression, cut_off }) =>
          cut_off > 0 && (
            <p key={expression} class="quiet small">
              The limit on explosions cuts <code>{expression}</code> short in {brief(100 * cut_off, 2)}% of rolls.
            </p>
          ),
      )}
    </>
  );
}
