import { call } from "../api/client";
import { useAction, useJob } from "../api/hooks";
import type { GoblinsAdviseResult, GoblinsColouredEntry, GoblinsEffect, GoblinsEntry } from "../api/types.gen";
import { Select } from "../ui/fields";
import { formatCount, formatFixed } from "../ui/format";
import { Card } from "../ui/layout";
import { ErrorMessage, QueryResult, QueryStatus } from "../ui/status";
import { type Change, type Contest, type Inputs, inputLabels, listUpload, withoutListWarnings } from "./inputs";
import { formatEntryNumbers, formatInterval, Strategy, TribeName, Whisker } from "./tribe";

interface Props {
  contest: Contest;
  /** Whether the contest belongs to the page's inputs. If not, its tribes may be about to change. */
  isContestCurrent: boolean;
  tribes: GoblinsColouredEntry[];
  inputs: Inputs;
  change: Change;
  /** The text in the editor. */
  list: string;
  onListChange: (list: string, cause?: string) => void;
}

/** Names for the search's budget, which is a number of games. */
const efforts: Record<number, string> = { 300: "Quick", 3000: "Normal", 6000: "Thorough", 20000: "Very thorough" };

export function Advice({ contest, isContestCurrent, tribes, inputs, change, list, onListChange }: Props) {
  const { entries, seed, worlds } = contest;
  const isAsked = inputs.advice > 0;
  // Advice for a tribe that is not in the contest, as from an edited link, is left for the server to explain.
  const isListed = tribes.some(({ name }) => name === inputs.for);
  const tribe = isAsked || isListed ? inputs.for : "";
  const budget = inputs.advice || inputs.effort;
  const query = useJob(
    "goblins/advise",
    isAsked && isContestCurrent ? { entries, seed, worlds, budget, tribe } : undefined,
  );
  const choose = (choice: Partial<Inputs>) => change({ advice: 0, effort: budget, ...choice });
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
          onChange={(name) => choose({ for: name })}
        />
        <Select
          label={inputLabels.budget}
          options={Object.entries({ [budget]: "From the link", ...efforts }).map(
            ([games, name]) => [games, `${name}: ${formatCount(Number(games), "game")}`] as const,
          )}
          value={String(budget)}
          onChange={(games) => choose({ effort: Number(games) })}
        />
        <button type="button" class="primary" disabled={!isContestCurrent} onClick={requestAdvice}>
          Ask for advice
        </button>
      </div>
      <QueryStatus query={{ ...query, warnings: withoutListWarnings(query.warnings) }} />
      {query.input?.tribe === tribe && (
        <QueryResult query={query}>
          {(advice) => (
            <>
              <AdviceVerdict advice={advice} />
              <div class="columns">
                <div class="entry-card advised">
                  <h3>
                    Advised <code>{formatEntryNumbers(advice.best)}</code>
                  </h3>
                  <Strategy entry={advice.best} />
                  <UseAdviceButton {...{ advice, list, onListChange }} />
                </div>
                <Rival advice={advice} />
                <Scores advice={advice} tribes={tribes} />
                <Effects effects={advice.effects} />
              </div>
            </>
          )}
        </QueryResult>
      )}
    </Card>
  );
}

const quoteCell = (text = "") => `"${text.replaceAll('"', '""')}"`;

/** Writes entries as a CSV file. */
function formatList(entries: GoblinsEntry[]): string {
  const rows = entries.map(
    (entry) => `${quoteCell(entry.name)}, ${quoteCell(entry.player)}, ${formatEntryNumbers(entry)}\n`,
  );
  return `name, player, tech, exp, eco, switch_week, new_tech, new_exp, new_eco\n${rows.join("")}`;
}

/** Puts the advised entry in the list as it was scored: beside the other tribes, or in place of the tribe's own. */
function UseAdviceButton({
  advice: { best, own },
  list,
  onListChange,
}: Pick<Props, "list" | "onListChange"> & { advice: GoblinsAdviseResult }) {
  const action = useAction([list, best, own]);
  const add = () => {
    const tuple = `(${best.name}, ${formatEntryNumbers(best)})`;
    onListChange(list.includes(tuple) ? list : `${list.trimEnd()}\n${tuple}\n`);
  };
  // The list may be in any of several formats, so the server reads it, and it is written again as CSV.
  const replace = async (name: string, signal: AbortSignal) => {
    const { result } = await call("goblins/check", { entries: listUpload(list) }, signal);
    signal.throwIfAborted();
    const old = result.entries.find((entry) => entry.name === name);
    if (!old) throw new Error(`the list no longer has the tribe ${name}`);
    const entries = result.entries.map((entry) => (entry === old ? { ...best, name, player: old.player } : entry));
    onListChange(formatList(entries), `replacing the entry of ${name}`);
  };
  return (
    <>
      <button
        type="button"
        aria-busy={action.busy}
        onClick={own ? () => action.run((signal) => replace(own.name, signal)) : add}
      >
        {own ? "Replace its entry in the list" : "Add it to the list"}
      </button>
      <ErrorMessage problem={action.problem} />
    </>
  );
}

/** Says how one score compares with another, given the 95% interval of their difference. */
function comparison([low = 0, high = 0]: number[]): string {
  if (low > 0) return "beats";
  return high < 0 ? "falls short of" : "is level with";
}

function describeWorlds(worlds: string[]): string {
  if (worlds.length === 1) return `the ${worlds[0]} world`;
  return worlds.length === 2 ? `the ${worlds.join(" and ")} worlds` : "all three worlds";
}

/** The headline compares the advice with the best rival, because beating a tribe's own entry may still be losing. */
function AdviceVerdict({ advice }: { advice: GoblinsAdviseResult }) {
  const { own, worlds = [], lead_interval: lead } = advice;
  const [rival] = advice.field;
  return (
    <div role="status">
      <p class="verdict">
        The advised entry scores {formatFixed(advice.score, 1)} a game, and {comparison(lead)} the best rival,{" "}
        <bdi>{rival?.name}</bdi>, which scores {formatFixed(rival?.score ?? 0, 1)}.
      </p>
      {own && (
        <p class="own-comparison">
          It {comparison(own.gain_interval)} the current entry of <bdi>{own.name}</bdi>, which scores{" "}
          {formatFixed(own.score, 1)}.
        </p>
      )}
      <p class="muted small">
        {advice.lead < 0 && "A higher effort may find a better entry. "}
        {own && `The change gains ${formatFixed(own.gain, 1)} (${formatInterval(own.gain_interval, 1)}). `}
        Its lead over the best rival is {formatFixed(advice.lead, 1)} ({formatInterval(lead, 1)}). Brackets hold 95%
        intervals, from {formatCount(advice.fresh_games, "new game")} in {describeWorlds(worlds)}.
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
