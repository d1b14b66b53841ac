import { useMemo, useState } from "preact/hooks";
import { downloadJob } from "../api/client";
import type { GoblinsStanding, GoblinwarsTournament, Job } from "../api/types.gen";
import { cancelJob, useDeed, type Work } from "../api/work";
import { capital, count, fixed, percent } from "../ui/format";
import { Card, Scroller } from "../ui/layout";
import { Meter, Status } from "../ui/status";
import { Trouble } from "../ui/trouble";
import { besidesList, type Change, type Contest } from "./inputs";
import { Strategy, span, Tribe, Whisker } from "./tribe";

interface Choosing {
  chosen: string;
  change: Change;
  reveal: (part: string) => void;
}

export function Standings({ contest, work, ...choosing }: Choosing & { contest: Contest; work: Work<GoblinwarsTournament> }) {
  const { result } = work;
  const saving = useDeed();
  const [job, setJob] = useState<Job>();
  const save = () => saving.run(() => downloadJob("goblins/tournament", contest, "records.zip", setJob));
  const table = useMemo(() => result && <Table result={result} {...choosing} />, [result, choosing.chosen]);
  return (
    <Card
      title="Standings"
      class="standings"
      busy={work.busy}
      tools={
        <button type="button" disabled={!work.fresh} aria-busy={saving.busy} onClick={() => saving.busy || save()}>
          Save the records
        </button>
      }
    >
      <Status work={{ ...work, warnings: besidesList(work.warnings) }} />
      {saving.busy && job?.state === "running" && <Meter progress={job.progress} cancel={() => cancelJob(job.id)} />}
      <Trouble problem={saving.problem} />
      {result && (
        <div class={`stack ${work.fresh ? "" : "stale"}`}>
          <div role="status">
            <p class="verdict">
              <Verdict standings={result.standings} />
            </p>
            <p class="quiet small">
              {result.example ? "A made-up example field of " : ""}
              {count(result.standings.length, "tribe")}, {count(result.games, "game")} in{" "}
              {result.worlds.length > 1 ? `each of ${result.worlds.length} worlds` : `the ${result.worlds[0]} world`}, seed{" "}
              {result.seed}.{result.settled !== undefined && ` The top places are ${result.settled ? "" : "not "}decided.`}
            </p>
          </div>
          {table}
          <Key result={result} />
        </div>
      )}
    </Card>
  );
}

function Verdict({ standings: [first, second] }: { standings: GoblinsStanding[] }) {
  const [one, other] = [first, second].map((standing) => <bdi key={standing?.name}>{standing?.name}</bdi>);
  const words =
    second?.rank === 1
      ? [" and ", " share first place."]
      : first?.tied_with_next
        ? [" is first, but its lead over ", " may be luck."]
        : [" is first, clear of ", "."];
  return <>{[one, words[0], other, words[1]]}</>;
}

function Table({ result, chosen, change, reveal }: Choosing & { result: GoblinwarsTournament }) {
  const { standings, worlds } = result;
  const tribes = new Map(result.tribes.map((tribe) => [tribe.name, tribe]));
  const most = Math.max(1, ...standings.flatMap((standing) => standing.interval));
  return (
    <Scroller label="Standings of every tribe">
      <table>
        <thead>
          <tr>
            <th>Rank</th>
            <th class="text">Tribe</th>
            <th class="text parts">By world</th>
            <th>Total</th>
            <th class="wide">95% interval</th>
            <th class="wide">First</th>
            <th class="wide">Ranks</th>
          </tr>
        </thead>
        {standings.map((standing, place) => {
          const { name, rank, total, interval, tied_with_next: tied } = standing;
          const [tribe, isChosen] = [tribes.get(name), name === chosen];
          const ranks = [...new Set(standing.rank_range)].join(" to ");
          const ties = `${tied ? "tied-down" : ""} ${standings[place - 1]?.tied_with_next ? "tied-up" : ""}`;
          return (
            <tbody key={name} class={isChosen ? "chosen" : undefined}>
              <tr class="standing">
                <td class={`rank ${ties}`}>
                  {rank}
                  {tied && <span class="unseen">, perhaps by luck</span>}
                </td>
                <th scope="row" class="text">
                  <button
                    type="button"
                    class="pick"
                    aria-expanded={isChosen}
                    onClick={() => change({ tribe: isChosen ? "" : name })}
                  >
                    <Tribe name={name} colour={tribe?.colour} />
                  </button>
                </th>
                <td class="parts">
                  <div class="bar" title={worlds.map((world) => `${world} ${fixed(standing.worlds[world] ?? 0, 1)}`).join(", ")}>
                    {worlds.map((world) => (
                      <i key={world} class={world} style={{ width: `${(100 * (standing.worlds[world] ?? 0)) / most}%` }} />
                    ))}
                    <Whisker interval={interval} to={most} />
                  </div>
                </td>
                <td class="total">{fixed(total, 1)}</td>
                <td class="wide quiet">{span(interval)}</td>
                <td class="wide">{percent(standing.chance_first, 0)}</td>
                <td class="wide">{ranks}</td>
              </tr>
              {isChosen && tribe && (
                <tr>
                  <td colSpan={7} class={`text dossier ${tied ? "tied" : ""}`}>
                    <div class="stack">
                      <dl class="facts">
                        {tribe.player && <Fact name="Player" value={tribe.player} />}
                        {worlds.map((world) => (
                          <Fact key={world} name={`${capital(world)} world`} value={fixed(standing.worlds[world] ?? 0, 1)} />
                        ))}
                        <Fact narrow name="95% interval" value={span(interval)} />
                        <Fact narrow name="First" value={percent(standing.chance_first, 0)} />
                        <Fact narrow name="Ranks" value={ranks} />
                      </dl>
                      <Strategy entry={tribe} />
                      <div class="row">
                        <button type="button" onClick={() => reveal("viewer")}>
                          See it on the map
                        </button>
                        <button type="button" onClick={() => reveal("advice")}>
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
    </Scroller>
  );
}

function Fact({ name, value, narrow }: { name: string; value: string; narrow?: boolean }) {
  return (
    <div class={narrow ? "narrow" : undefined}>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}

function Key({ result }: { result: GoblinwarsTournament }) {
  return (
    <div class="quiet small">
      <p class="key">
        {result.rounds.map(({ world, goal }) => (
          <span key={world}>
            <i class={`swatch ${world}`} />
            {capital(world)}: {goal}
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
      <p>Pick a tribe for its numbers. First and Ranks say how it might finish if the contest were played again.</p>
    </div>
  );
}
