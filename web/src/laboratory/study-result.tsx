import type { ComponentChildren } from "preact";
import { suggestedValue } from "../api/errors";
import type { Query } from "../api/hooks";
import type { LaboratoryFigure, Problem } from "../api/types.gen";
import { Select } from "../ui/fields";
import { formatCount, formatFixed, formatShort } from "../ui/format";
import { clamp } from "../ui/grid";
import { JobProgress, QueryResult, QueryStatus, useIsCurrent } from "../ui/status";
import { inputLabels, useInputs, useIsStable } from "./inputs";
import type { Model } from "./subject";

/** How a result was computed. */
export interface Method {
  /** One word, such as "Exact". */
  name: string;
  detail: string;
}

/** Describes a result that is sampled if it has runs, and exact otherwise. `each` follows the number of runs. */
export function methodOf(runs: number | undefined, seed: number, each = ""): Method {
  if (!runs) return { name: "Exact", detail: "solved, with no sampling" };
  return { name: "Sampled", detail: `${formatCount(runs, "run")}${each}, seed ${seed}, with 95% intervals` };
}

/**
 * When a sampled game fails, the server adds an error that suggests a value for `trial` to replay it. This removes
 * that error and returns the value, so that the page can offer a button instead.
 */
function extractFailedTrial(problem?: Problem): { problem?: Problem; trial?: string } {
  if (!problem?.errors) return { problem };
  const trial = problem.errors.map((error) => suggestedValue(error, "trial")).find(Boolean);
  const errors = problem.errors.filter((error) => !suggestedValue(error, "trial"));
  return { problem: { ...problem, errors }, trial };
}

/** The fields of a result that say which bots played. `seat` is the user's own. */
interface Played {
  model: string;
  bots?: string[];
  rotate?: boolean;
  seat?: number;
}

function describeBots({ bots = [], rotate, seat }: Played): string {
  const others = bots.filter((_, i) => i !== seat);
  if (others.length === 0) return "";
  const names = new Intl.ListFormat("en-GB").format(new Set(others).size > 1 ? others : others.slice(0, 1));
  if (seat !== undefined) return `, against ${names}`;
  return `; played by ${names}${rotate ? ", each in every seat" : ""}`;
}

interface StudyResultProps {
  query: Query<Played>;
  method?: Method;
  /** A faster alternative, which is offered under the progress bar of a slow job. */
  fasterOption?: ComponentChildren;
  children: ComponentChildren;
}

/** Shows a study's result. Above it is the method that produced it, or the progress of the next job. */
export function StudyResult({ query, method, fasterOption, children }: StudyResultProps) {
  const [, change] = useInputs();
  const isCurrent = useIsCurrent(query);
  const slow = useIsStable(query.busy, 400) && query.progress;
  const { problem, trial } = extractFailedTrial(query.problem);
  return (
    <div class="stack" aria-busy={query.busy}>
      <div class="lab-method" hidden={!method && !query.busy}>
        {slow ? (
          <JobProgress progress={slow} cancel={query.cancel} />
        ) : (
          method && (
            <p class={isCurrent ? undefined : "stale"}>
              <strong data-method={method.name}>{method.name}</strong>{" "}
              <span class="muted small">
                {method.detail}
                {query.result && describeBots(query.result)}
              </span>
            </p>
          )
        )}
      </div>
      {slow && fasterOption}
      <QueryStatus query={{ ...query, progress: undefined, problem }} />
      {trial && (
        <button type="button" onClick={() => change({ study: "trace", trial: Number(trial) })}>
          Trace the game that failed
        </button>
      )}
      <QueryResult query={query}>{() => children}</QueryResult>
    </div>
  );
}

interface MetricSelectProps {
  model: Model;
  value: string;
  label?: string;
  /** The names of further metrics, which a result has for its bots or for more seats. */
  extra?: string[];
}

export function MetricSelect({ model, value, label = inputLabels.metric, extra = [] }: MetricSelectProps) {
  const [, change] = useInputs();
  return (
    <Select
      label={label}
      value={value}
      options={[...new Set([...model.metrics.map(({ name }) => name), ...extra])]}
      onChange={(metric) => change({ metric })}
    />
  );
}

/**
 * Formats a mean and its 95% interval. A sampled mean gets enough decimals to show two digits of its margin of error.
 */
export function formatMean({ mean, interval: [low = mean, high = mean] }: LaboratoryFigure, scale = 1, unit = "") {
  if (low === high) return { mean: formatShort(scale * mean, 5) + unit, interval: undefined };
  const decimals = clamp(-Math.floor(Math.log10((scale * (high - low)) / 20)), 0, 12);
  const write = (value: number) => formatFixed(scale * value, decimals) + unit;
  return { mean: write(mean), interval: `${write(low)} to ${write(high)}` };
}

/** Formats a parameter's value. */
export const formatValue = (value: unknown) => (typeof value === "number" ? formatShort(value, 6) : String(value));
