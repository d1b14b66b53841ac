import { useMemo, useState } from "preact/hooks";
import { download } from "../api/client";
import type { GoblinsStanding, GoblinwarsTournament, Job } from "../api/types.gen";
import { cancelJob, useDeed, type Work } from "../api/work";
import { capital, count } from "../ui/format";
import { Card } from "../ui/layout";
import { Meter, Status } from "../ui/status";
import { Trouble } from "../ui/trouble";
import { besidesList, type Contest } from "./inputs";
import { type Choosing, Ranking } from "./ranking";

export function Standings({ contest, work, ...choosing }: Choosing & { contest: Contest; work: Work<GoblinwarsTournament> }) {
  const { result } = work;
  const saving = useDeed();
  const [job, setJob] = useState<Job>();
  const save = () => saving.run(() => download("goblins/tournament", contest, "records.zip", setJob));
  const table = useMemo(() => result && <Ranking result={result} {...choosing} />, [result, choosing.chosen]);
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
        <div class={`stack ${work.fresh ? "" : "stale"}`} inert={!work.fresh}>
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

function Verdict({ standings: [first, second, third] }: { standings: GoblinsStanding[] }) {
  const [one, other] = [first, second].map((standing) => <bdi key={standing?.name}>{standing?.name}</bdi>);
  const words =
    second?.rank === 1
      ? [" and ", third?.rank === 1 ? " share first place with others." : " share first place."]
      : first?.tied_with_next
        ? [" is first, but its lead over ", " may be luck."]
        : [" is first, clear of ", "."];
  return <>{[one, words[0], other, words[1]]}</>;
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
