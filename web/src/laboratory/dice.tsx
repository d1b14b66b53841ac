import { useRef } from "preact/hooks";
import type { DiceoddsRoll, Problem } from "../api/types.gen";
import { useCall } from "../api/work";
import { NumberField } from "../ui/fields";
import { brief, capital } from "../ui/format";
import { Icon } from "../ui/icon";
import { Card, Scroller } from "../ui/layout";
import { seriesColour } from "../ui/plot";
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
      <Card title="Rolls">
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
  const list = useRef<HTMLDivElement>(null);
  const changeAndFocus = (dice: string[], row: number) => {
    change({ dice });
    setTimeout(() => list.current?.querySelectorAll("input")[row]?.focus());
  };
  const add = () => dice.length < mostRolls && changeAndFocus([...dice, blank], dice.length);
  return (
    <div class="stack lab-rolls" ref={list}>
      {dice.map((expression, i) => {
        const [fault, ...place] = faultIn(problem, expression)?.split("\n") ?? [];
        const colour = seriesColour(dice.slice(0, i).filter((earlier) => earlier.trim()).length);
        return (
          <div key={i} class="lab-roll">
            <span class="lab-swatch" style={{ background: `var(${expression.trim() ? colour : "--rule"})` }} />
            <input
              type="text"
              aria-label={`Roll ${i + 1}`}
              aria-invalid={Boolean(fault)}
              value={expression === blank ? "" : expression}
              placeholder="2d6+1"
              spellcheck={false}
              autocapitalize="off"
              autocomplete="off"
              onInput={(event) => change({ dice: dice.with(i, event.currentTarget.value || blank) })}
              onKeyDown={(event) => event.key === "Enter" && add()}
            />
            <button
              type="button"
              aria-label={`Remove roll ${i + 1}`}
              disabled={dice.length === 1}
              onClick={() => changeAndFocus(dice.toSpliced(i, 1), Math.max(i - 1, 0))}
            >
              <Icon path="M6 6l12 12M18 6L6 18" />
            </button>
            {fault && (
              <div class="fault small" role="alert">
                <pre>{place.join("\n")}</pre>
                {capital(fault)}.
              </div>
            )}
          </div>
        );
      })}
      <button type="button" disabled={dice.length >= mostRolls} onClick={add}>
        Compare with another
      </button>
    </div>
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
