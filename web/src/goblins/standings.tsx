import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { download } from "../api/client";
import { cancelJob, type QueryOf, useAction } from "../api/hooks";
import type { GoblinsStanding, GoblinsTournamentResult, Job } from "../api/types.gen";
import { capitalise, formatCount, formatFixed, formatPercent } from "../ui/format";
import { clamp } from "../ui/grid";
import { Card, ScrollArea } from "../ui/layout";
import { ErrorMessage, JobProgress, QueryResult, QueryStatus } from "../ui/status";
import { withoutListWarnings } from "./inputs";
import { formatInterval, Strategy, TribeName, Whisker } from "./tribe";

interface StandingsProps extends SelectionProps {
  query: QueryOf<"goblins/tournament">;
  /** Whether the list or the settings have been changed since the contest was run. */
  isEdited: boolean;
}

export function Standings({ query, isEdited, ...selection }: StandingsProps) {
  const saving = useAction();
  const [job, setJob] = useState<Job>();
  const saveRecords = () => saving.run(() => download("goblins/tournament", query.input ?? {}, "records.zip", setJob));
  // The table can have a thousand rows, so it is not drawn again for each key typed in the editor.
  const table = useMemo(
    () => query.result && <StandingsTable result={query.result} {...selection} />,
    [query.result, selection.selected, selection.selectTribe, selection.showAdvice],
  );
  return (
    <Card
      title="Standings"
      class="standings"
      busy={query.busy}
      tools={
        <button
          type="button"
          disabled={!query.isCurrent}
          aria-busy={saving.busy}
          onClick={() => saving.busy || saveRecords()}
        >
          Save the records
        </button>
      }
    >
      <QueryStatus query={{ ...query, warnings: withoutListWarnings(query.warnings) }} />
      {saving.busy && job?.state === "running" && (
        <JobProgress progress={job.progress} cancel={() => cancelJob(job.id)} />
      )}
      <ErrorMessage problem={saving.problem} />
      {isEdited && query.isCurrent && (
        <p class="notice warning">These standings do not include your changes. Run the contest to update them.</p>
      )}
      <QueryResult query={query}>
        {(result, input) => (
          <>
            <div role="status">
              <p class="verdict">
                <Verdict standings={result.standings} />
              </p>
              <p class="muted small">
                {result.example ? "A made-up example list of " : ""}
                {formatCount(result.standings.length, "tribe")}, {formatCount(result.games, "game")} in{" "}
                {result.worlds.length > 1 ? `each of ${result.worlds.length} worlds` : `the ${result.worlds[0]} world`},
                seed {input.seed}.{result.settled === true && " The top places are decided."}
                {result.settled === false && " The top places are not decided; more games may decide them."}
              </p>
            </div>
            {table}
            <StandingsLegend result={result} />
          </>
        )}
      </QueryResult>
    </Card>
  );
}

function Verdict({ standings: [first, second, third] }: { standings: GoblinsStanding[] }) {
  const winner = <bdi>{first?.name}</bdi>;
  const runnerUp = <bdi>{second?.name}</bdi>;
  if (second?.rank === 1) {
    return (
      <>
        {winner} and {runnerUp} share first place{third?.rank === 1 && " with others"}.
      </>
    );
  }
  if (first?.tied_with_next) {
    return (
      <>
        {winner} is first, but its lead over {runnerUp} may be luck.
      </>
    );
  }
  return (
    <>
      {winner} is first, clearly ahead of {runnerUp}.
    </>
  );
}

function StandingsLegend({ result }: { result: GoblinsTournamentResult }) {
  return (
    <div class="muted small">
      <p class="legend-items">
        {result.rounds.map(({ world, goal }) => (
          <span key={world}>
            <i class={`swatch ${world}`} />
            {capitalise(world)}: {goal}
          </span>
        ))}
        <span>
          <i class="whisker" />
          95% interval
        </span>
        <span>
          <i class="tie" />
          The gap may be luck
        </span>
      </p>
      <p>
        Select a tribe to see its details. If the contest were played again, First is its chance of winning, and Ranks
        is where it would probably finish.
      </p>
    </div>
  );
}

interface SelectionProps {
  selected: string;
  selectTribe: (tribe: string) => void;
  showMap: () => void;
  showAdvice: (tribe: string) => void;
}

/** The table of standings. The selected tribe's row expands to show its details. */
function StandingsTable({
  result,
  selected,
  selectTribe,
  showMap,
  showAdvice,
}: SelectionProps & { result: GoblinsTournamentResult }) {
  const { standings, worlds } = result;
  const tribes = new Map(result.tribes.map((tribe) => [tribe.name, tribe]));
  const maxScore = Math.max(1, ...standings.flatMap((standing) => standing.interval));
  const table = useRef<HTMLTableElement>(null);
  // Scroll the selected row into view within the table. The page must not scroll, because the tribe may have been
  // selected on the map.
  useEffect(() => {
    const row = table.current?.querySelector<HTMLElement>(".selected");
    const box = table.current?.parentElement;
    if (!row || !box) return;
    const minScroll = row.offsetTop + row.offsetHeight - box.clientHeight;
    box.scrollTop = clamp(box.scrollTop, minScroll, row.offsetTop - 32);
  }, [selected, result]);
  return (
    <ScrollArea label="Standings of every tribe">
      <table ref={table}>
        <thead>
          <tr>
            <th>Rank</th>
            <th class="align-left">Tribe</th>
            <th class="align-left bar-cell">By world</th>
            <th>Total</th>
            <th class="wide-only">95% interval</th>
            <th class="wide-only">First</th>
            <th class="wide-only">Ranks</th>
          </tr>
        </thead>
        {standings.map((standing, place) => {
          const { name, rank, total, interval, tied_with_next: tied } = standing;
          const tribe = tribes.get(name);
          const isSelected = name === selected;
          const ranks = [...new Set(standing.rank_range)].join(" to ");
          // This chance is estimated from a sample, so never show it as 0% or 100%.
          const first = formatPercent(clamp(standing.chance_first, 0.001, 0.999), 0);
          const ties = `${tied ? "tied-down" : ""} ${standings[place - 1]?.tied_with_next ? "tied-up" : ""}`;
          return (
            <tbody key={name} class={isSelected ? "selected" : undefined}>
              <tr class="standing">
                <td class={`rank ${ties}`}>
                  {rank}
                  {tied && <span class="visually-hidden">, perhaps by luck</span>}
                </td>
                <th scope="row" class="align-left">
                  <button
                    type="button"
                    class="tribe-button"
                    aria-expanded={isSelected}
                    onClick={() => selectTribe(isSelected ? "" : name)}
                  >
                    <TribeName name={name} colour={tribe?.colour} />
                  </button>
                </th>
                <td class="bar-cell">
                  <div
                    class="bar"
                    title={worlds.map((world) => `${world} ${formatFixed(standing.worlds[world] ?? 0, 1)}`).join(", ")}
                  >
                    {worlds.map((world) => (
                      <i
                        key={world}
                        class={world}
                        style={{ width: `${(100 * (standing.worlds[world] ?? 0)) / maxScore}%` }}
                      />
                    ))}
                    <Whisker interval={interval} to={maxScore} />
                  </div>
                </td>
                <td class="total">{formatFixed(total, 1)}</td>
                <td class="wide-only muted">{formatInterval(interval)}</td>
                <td class="wide-only">{first}</td>
                <td class="wide-only">{ranks}</td>
              </tr>
              {isSelected && tribe && (
                <tr>
                  <td colSpan={7} class="align-left tribe-details">
                    <div class="stack">
                      <dl class="details-list">
                        {tribe.player && <Detail name="Player" value={tribe.player} />}
                        {worlds.map((world) => (
                          <Detail
                            key={world}
                            name={`${capitalise(world)} world`}
                            value={formatFixed(standing.worlds[world] ?? 0, 1)}
                          />
                        ))}
                        <Detail narrow name="95% interval" value={formatInterval(interval)} />
                        <Detail narrow name="First" value={first} />
                        <Detail narrow name="Ranks" value={ranks} />
                      </dl>
                      <Strategy entry={tribe} />
                      <div class="row">
                        <button type="button" onClick={showMap}>
                          See it on the map
                        </button>
                        <button type="button" onClick={() => showAdvice(name)}>
                          Go to its advice
                        </button>
                      </div>
                    </div>
                  </td>
                </tr>
              )}
            </tbody>
          );
        })}
      </table>
    </ScrollArea>
  );
}

function Detail({ name, value, narrow }: { name: string; value: string; narrow?: boolean }) {
  return (
    <div class={narrow ? "narrow-only" : undefined}>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}
