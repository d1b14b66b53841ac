import type { ComponentChildren } from "preact";
import type { LaboratoryFigure } from "../api/types.gen";
import type { Work } from "../api/work";
import { Select } from "../ui/fields";
import { brief, count, fixed } from "../ui/format";
import { clamp } from "../ui/grid";
import { Meter, Status } from "../ui/status";
import { useInputs, useSettled } from "./inputs";
import type { Model } from "./subject";

/** How a result was had: in a word, and then in full. */
export type Method = readonly [word: string, detail: string];

export const methodOf = (runs: number | undefined, seed: number, each = ""): Method =>
  runs ? ["Sampled", `${count(runs, "run")}${each}, seed ${seed}, with 95% intervals`] : ["Exact", "solved, with no sampling"];

interface FindingsProps {
  work: Work<unknown>;
  method?: Method;
  /** Shown under the progress of long work. */
  hurry?: ComponentChildren;
  children: ComponentChildren;
}

/** A study's result under a line that says how it was had, or how far the next has come. */
export function Findings({ work, method, hurry, children }: FindingsProps) {
  const [, change] = useInputs();
  const slow = useSettled(work.busy, 400) && work.progress;
  // The server ends the fault of a sampled game with the flag that plays it again.
  const faults = work.problem?.errors?.filter(({ message }) => !/--trial \d+$/.test(message));
  const trial = work.problem?.detail.match(/--trial (\d+)$/)?.[1];
  return (
    <div class="stack" aria-busy={work.busy}>
      <div class="lab-method" hidden={!method && !work.busy}>
        {slow ? (
          <Meter progress={slow} cancel={work.cancel} />
        ) : (
          method && (
            <p class={work.fresh ? undefined : "stale"}>
              <strong data-method={method[0]}>{method[0]}</strong> <span class="quiet small">{method[1]}</span>
            </p>
          )
        )}
      </div>
      {slow && hurry}
      <Status work={{ ...work, progress: undefined, problem: work.problem && { ...work.problem, errors: faults } }} />
      {trial && (
        <button type="button" onClick={() => change({ study: "trace", trial: Number(trial) })}>
          See how it came to that
        </button>
      )}
      <div class={work.fresh ? "stack" : "stack stale"}>{children}</div>
    </div>
  );
}

export function MetricSelect({ model, value, label = "Metric" }: { model: Model; value: string; label?: string }) {
  const [, change] = useInputs();
  return (
    <Select
      label={label}
      value={value}
      options={model.metrics.map(({ name }) => name)}
      onChange={(metric) => change({ metric })}
    />
  );
}

/** A sampled figure has the decimals that two digits of its margin need. */
export function wordsOf({ mean, interval: [low = mean, high = mean] }: LaboratoryFigure, scale = 1, unit = "") {
  if (low === high) return { mean: brief(scale * mean, 5) + unit, interval: undefined };
  const decimals = clamp(-Math.floor(Math.log10((scale * (high - low)) / 20)), 0, 12);
  const write = (value: number) => fixed(scale * value, decimals) + unit;
  return { mean: write(mean), interval: `${write(low)} to ${write(high)}` };
}

/** A parameter's value. */
export const valueName = (value: unknown) => (typeof value === "number" ? brief(value, 6) : String(value));
