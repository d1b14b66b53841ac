import { useState } from "preact/hooks";
import { useJob } from "../api/hooks";
import type { GoblinsAdviseResult, GoblinsColouredEntry, GoblinsEffect } from "../api/types.gen";
import { Select } from "../ui/fields";
import { formatCount, formatFixed } from "../ui/format";
import { Card } from "../ui/layout";
import { QueryStatus } from "../ui/status";
import { type Change, type Contest, type Inputs, inputLabels, withoutListWarnings } from "./inputs";
import { formatEntryNumbers, formatInterval, Strategy, TribeName, Whisker } from "./tribe";

interface Props {
  contest: Contest;
  tribes: GoblinsColouredEntry[];
  inputs: Inputs;
  change: Change;
  add: (tuple: string) => void;
}

/** Names for the search's budget, which is a number of games. */
const efforts: Record<number, string> = { 300: "Quick", 3000: "Normal", 6000: "Thorough", 20000: "Very thorough" };

export function Advice({ contest: { entries, seed }, tribes, inputs, change, add }: Props) {
  // The user's choice in this card holds until another tribe is selected elsewhere on the page.
  const [own, setChoice] = useState({
    name: inputs.advice > 0 ? inputs.for : inputs.tribe,
    whileSelected: inputs.tribe,
  });
  const picked = own.whileSelected === inputs.tribe ? own.name : inputs.tribe;
  const tribe = tribes.some(({ name }) => name === picked) ? picked : "";
  const [budget, setBudget] = useState(inputs.advice || 3000);
  const query = useJob(
    "goblins/advise",
    inputs.advice > 0 ? { entries, seed, budget: inputs.advice, tribe: inputs.for } : undefined,
  );
  const advice = inputs.advice > 0 ? query.result : undefined;
  const requestAdvice = () => {
    change({ advice: budget, for: tribe });
    if (query.cancelled || query.problem) query.retry();
  };

  return (
    <Card title="Advice" class="advice" busy={query.busy}>
      <p class="muted">
        Which entry would beat these tribes? A search tries many entries against them, and then scores the best one in
        new games.
      </p>
      <div class="selectors">
        <Select
          label={inputLabels.tribe}
          options={[["", "A newcomer"], ...tribes.map(({ name }) => name)]}
          value={tribe}
          onChange={(name) => setChoice({ name, whileSelected: inputs.tribe })}
        />
        <Select
          label={inputLabels.budget}
          options={Object.entries({ [budget]: "From the link", ...efforts }).map(
            ([games, name]) => [games, `${name}: ${formatCount(Number(games), "game")}`] as const,
          )}
          value={String(budget)}
          onChange={(games) => setBudget(Number(games))}
        />
        <button type="button" class="primary" onClick={requestAdvice}>
          Ask for advice
        </button>
      </div>
      <QueryStatus query={{ ...query, warnings: withoutListWarnings(query.warnings) }} />
      {advice && (
        <div class={`stack ${query.isCurrent ? "" : "stale"}`} inert={!query.isCurrent}>
          <AdviceVerdict advice={advice} />
          <div class="columns">
            <div class="entry-card advised">
              <h3>
                Advised <code>{formatEntryNumbers(advice.best)}</code>
              </h3>
              <Strategy entry={advice.best} />
              <button type="button" onClick={() => add(`(${advice.best.name}, ${formatEntryNumbers(advice.best)})`)}>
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

function AdviceVerdict({ advice }: { advice: GoblinsAdviseResult }) {
  const { own, field, lead_interval: lead } = advice;
  const versus = ([low = 0, high = 0]: number[]) => {
    if (low > 0) return "beats";
    return high < 0 ? "falls short of" : "is level with";
  };
  return (
    <div role="status">
      <p class="verdict">
        The advised entry scores {formatFixed(advice.score, 1)} a game, and {versus(own?.gain_interval ?? lead)}{" "}
        {own ? <bdi>{own.name}</bdi> : "the best tribe"}, which scores {formatFixed((own ?? field[0])?.score ?? 0, 1)}.
      </p>
      <p class="muted small">
        {own && `The change gains ${formatFixed(own.gain, 1)} (${formatInterval(own.gain_interval, 1)}). `}
        Its lead over <bdi>{field[0]?.name}</bdi>, the best of the rest, is {formatFixed(advice.lead, 1)} (
        {formatInterval(lead, 1)}). Brackets hold 95% intervals, from {formatCount(advice.fresh_games, "new game")} in
        all three worlds.
      </p>
    </div>
  );
}

/** The entry to compare with the advised one: the tribe's own, or for a newcomer the best tribe's. */
function Rival({ advice }: { advice: GoblinsAdviseResult }) {
  const rival = advice.own ?? advice.field[0];
  if (!rival) return null;
  return (
    <div class="entry-card">
      <h3>
        <bdi>{rival.name}</bdi> <code>{formatEntryNumbers(rival)}</code>
      </h3>
      <Strategy entry={rival} />
    </div>
  );
}

const maxRivals = 10;

/** Compares the advised entry, the tribe's own entry and the best rivals, all scored in the same games. */
function Scores({ advice, tribes }: { advice: GoblinsAdviseResult; tribes: GoblinsColouredEntry[] }) {
  const best = { ...advice.best, score: advice.score, interval: advice.interval };
  const own = advice.own ? [advice.own] : [];
  const rivals = advice.field.slice(0, maxRivals);
  const rows = [best, ...own, ...rivals].sort((a, b) => b.score - a.score);
  return (
    <div class="advice-table scores">
      <h3>Score per game, out of 100</h3>
      <table>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name} class={row === best || row === advice.own ? "selected" : undefined}>
              <th scope="row" class="align-left">
                <TribeName
                  name={row.name}
                  colour={row === best ? "var(--accent)" : tribes.find(({ name }) => name === row.name)?.colour}
                />
              </th>
              <td class="bar-cell">
                <div class="bar" title={formatInterval(row.interval, 1)}>
                  <i class={row === best ? "gain" : "neutral"} style={{ width: `${row.score}%` }} />
                  <Whisker interval={row.interval} to={100} />
                </div>
              </td>
              <td class="total">{formatFixed(row.score, 1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted small">
        {advice.own && "The tribe's own entry was scored in place of the advised one. "}
        {advice.field.length > maxRivals &&
          `${formatFixed(advice.field.length - maxRivals)} more tribes are not shown.`}
      </p>
    </div>
  );
}

/** Shows how the advised entry's score changes when each of its numbers is changed. */
function Effects({ effects }: { effects: GoblinsEffect[] }) {
  const ends = effects.flatMap((effect) => effect.interval);
  const from = Math.min(0, ...ends);
  const to = Math.max(0, ...ends);
  const share = (length: number) => `${(100 * length) / (to - from || 1)}%`;
  return (
    <div class="advice-table effects">
      <h3>How much each number matters</h3>
      {effects.length > 0 && (
        <table>
          <tbody>
            {effects.map((effect) => (
              <tr key={`${effect.number} ${effect.to}`}>
                <th scope="row" class="align-left">
                  {effect.number}{" "}
                  <span class="muted">
                    {effect.from} → {effect.to}
                  </span>
                </th>
                <td class="bar-cell">
                  <div class="bar" title={formatInterval(effect.interval, 1)}>
                    <i
                      class={effect.change < 0 ? "loss" : "gain"}
                      style={{
                        marginLeft: share(Math.min(effect.change, 0) - from),
                        width: share(Math.abs(effect.change)),
                      }}
                    />
                    <i class="zero" style={{ left: share(-from) }} />
                    <Whisker interval={effect.interval} from={from} to={to} />
                  </div>
                </td>
                <td class="total">
                  {effect.change >= 0.05 && "+"}
                  {formatFixed(effect.change, 1)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="muted small">
        {effects.length > 0
          ? "The change in the advised entry's score. When one share changes, the other two are adjusted to match."
          : "To see this, choose a higher effort."}
      </p>
    </div>
  );
}
