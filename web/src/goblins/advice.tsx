import { useState } from "preact/hooks";
import type { GoblinwarsAdvised, GoblinwarsColouredEntry } from "../api/types.gen";
import { useJob } from "../api/work";
import { Select } from "../ui/fields";
import { count, fixed } from "../ui/format";
import { Card } from "../ui/layout";
import { Status } from "../ui/status";
import { Effects, Scores } from "./evidence";
import { besidesList, type Change, type Contest, type Inputs } from "./inputs";
import { numbersOf, Strategy, span } from "./tribe";

interface Props {
  contest: Contest;
  tribes: GoblinwarsColouredEntry[];
  inputs: Inputs;
  change: Change;
  add: (tuple: string) => void;
}

const efforts: Record<number, string> = { 300: "A glance", 3000: "A fair search", 6000: "A good search", 20000: "A deep search" };

export function Advice({ contest: { entries, seed }, tribes, inputs, change, add }: Props) {
  // The list follows whichever tribe is picked out elsewhere on the page.
  const [own, setOwn] = useState({ name: inputs.advice > 0 ? inputs.for : inputs.tribe, beside: inputs.tribe });
  const picked = own.beside === inputs.tribe ? own.name : inputs.tribe;
  const tribe = tribes.some(({ name }) => name === picked) ? picked : "";
  const [budget, setBudget] = useState(inputs.advice || 3000);
  const work = useJob(
    "goblins/advise",
    inputs.advice > 0 ? { entries, seed, budget: inputs.advice, tribe: inputs.for } : undefined,
  );
  const advice = inputs.advice > 0 ? work.result : undefined;
  const ask = () => {
    change({ advice: budget, for: tribe });
    if (work.cancelled || work.problem) work.again();
  };

  return (
    <Card title="Advice" class="advice" busy={work.busy}>
      <p class="quiet">What would beat this field? A search tries entries against it, and scores its best on fresh games.</p>
      <div class="picker">
        <Select
          label="Advice for"
          options={[["", "A newcomer"], ...tribes.map(({ name }) => name)]}
          value={tribe}
          onChange={(name) => setOwn({ name, beside: inputs.tribe })}
        />
        <Select
          label="Effort"
          options={Object.entries({ [budget]: "As linked", ...efforts }).map(
            ([games, name]) => [games, `${name}: ${count(Number(games), "game")}`] as const,
          )}
          value={String(budget)}
          onChange={(games) => setBudget(Number(games))}
        />
        <button type="button" class="primary" onClick={ask}>
          Ask for advice
        </button>
      </div>
      <Status work={{ ...work, warnings: besidesList(work.warnings) }} />
      {advice && (
        <div class={`stack ${work.fresh ? "" : "stale"}`} inert={!work.fresh}>
          <Verdict advice={advice} />
          <div class="columns">
            <div class="plan advised">
              <h3>
                Advised <code>{numbersOf(advice.best)}</code>
              </h3>
              <Strategy entry={advice.best} />
              <button type="button" onClick={() => add(`(${advice.best.name}, ${numbersOf(advice.best)})`)}>
                Add it to the list
              </button>
            </div>
            <Rival advice={advice} />
            <Scores advice={advice} tribes={tribes} />
            <Effects effects={advice.effects} />
          </div>
        </div>
      )}
    </Card>
  );
}

function Verdict({ advice }: { advice: GoblinwarsAdvised }) {
  const { own, field, lead_interval: lead } = advice;
  const versus = ([low = 0, high = 0]: number[]) => (low > 0 ? "beats" : high < 0 ? "falls short of" : "is level with");
  return (
    <div role="status">
      <p class="verdict">
        The advised entry scores {fixed(advice.score, 1)} a game, and {versus(own?.gain_interval ?? lead)}{" "}
        {own ? <bdi>{own.name}</bdi> : "the field's best"}, which scores {fixed((own ?? field[0])?.score ?? 0, 1)}.
      </p>
      <p class="quiet small">
        {own && `The change gains ${fixed(own.gain, 1)} (${span(own.gain_interval, 1)}). `}
        Its lead over <bdi>{field[0]?.name}</bdi>, the best of the rest, is {fixed(advice.lead, 1)} ({span(lead, 1)}). Brackets
        hold 95% intervals, from {count(advice.fresh_games, "fresh game")} in all three worlds.
      </p>
    </div>
  );
}

/** The entry to hold beside the advised one: the tribe's own, or else the field's best. */
function Rival({ advice }: { advice: GoblinwarsAdvised }) {
  const rival = advice.own ?? advice.field[0];
  if (!rival) return null;
  return (
    <div class="plan">
      <h3>
        <bdi>{rival.name}</bdi> <code>{numbersOf(rival)}</code>
      </h3>
      <Strategy entry={rival} />
    </div>
  );
}
