import type { LaboratoryTuned } from "../api/types.gen";
import { Checkbox, NumberField, Select } from "../ui/fields";
import { Stat } from "../ui/layout";
import { entryName, entryValue, useInputs, withEntry } from "./inputs";
import { defaultRange, RangeFields } from "./range";
import { formatMean, formatValue, methodOf, StudyResult } from "./study-result";
import { type Model, type Subject, useRequest, useStudy } from "./subject";
import { NoParams } from "./sweep";

const fineSteps = 200;

/** Returns the ranges to search: the given ones, or by default a range of the first parameter. */
export function tuneRanges({ params }: Model, given: string[]): string[] {
  const known = given.filter((range) => params.some(({ name }) => name === entryName(range)));
  return known.length > 0 || !params[0] ? known : [defaultRange(params[0], fineSteps)];
}

const goalKinds = [
  ["", "anything"],
  ["target", "near a target"],
  ["max", "as high as it can be"],
  ["min", "as low as it can be"],
] as const;

const isExtreme = (goal: string) => /=(max|min)$/.test(goal);

export function Tune({ subject }: { subject: Subject }) {
  const [inputs, change] = useInputs();
  const { model } = subject;
  const vary = tuneRanges(model, inputs.tune);
  const goals = inputs.goal.filter((goal) => model.metrics.some(({ name }) => name === entryName(goal)));
  const { base } = useRequest(subject, vary.map(entryName));
  const metricWithGoal = (goal: string) => goals.filter((other) => other.endsWith(`=${goal}`)).map(entryName)[0];
  const search = {
    vary,
    target: goals.filter((goal) => !isExtreme(goal)),
    maximize: metricWithGoal("max"),
    minimize: metricWithGoal("min"),
    seed: inputs.seed,
    sample: inputs.sample,
  };
  const query = useStudy(
    subject,
    "tune",
    base && vary.length > 0 && goals.length > 0 ? { ...base, ...search } : undefined,
  );
  if (vary.length === 0) return <NoParams />;

  // Several targets can be combined, but maximising or minimising a metric replaces every other goal.
  const setGoal = (name: string, kind: string) => {
    const targets = goals.filter((goal) => !isExtreme(goal));
    if (kind === "") change({ goal: withEntry(goals, name) });
    else if (kind === "target") change({ goal: withEntry(targets, name, "0.5") });
    else change({ goal: [`${name}=${kind}`] });
  };
  return (
    <>
      <h2>Aim for</h2>
      <div class="lab-ranges">
        {model.metrics.map(({ name }) => {
          const goal = entryValue(goals, name) ?? "";
          const kind = goalKinds.find(([key]) => key === goal)?.[0] ?? "target";
          return [
            <Select
              key={name}
              label={`Mean ${name}`}
              value={kind}
              options={goalKinds}
              onChange={(kind) => setGoal(name, kind)}
            />,
            kind === "target" && (
              <div key={`${name} target`} class="lab-target">
                <NumberField
                  label={`Target for ${name}`}
                  step="any"
                  value={Number(goal)}
                  onChange={(target) => change({ goal: withEntry(goals, name, String(target)) })}
                />
              </div>
            ),
          ];
        })}
      </div>
      <h2>By changing</h2>
      <div class="lab-ranges">
        {model.params.map((param) => {
          const range = vary.find((range) => entryName(range) === param.name);
          const rest = vary.filter((other) => other !== range);
          const toggle = (on: boolean) => {
            if (on) change({ tune: [...rest, defaultRange(param, fineSteps)] });
            else if (rest.length > 0) change({ tune: rest });
          };
          return [
            <fieldset key={param.name} class="field lab-toggle" disabled={rest.length === 0}>
              <Checkbox label={param.name} value={range !== undefined} onChange={toggle} />
            </fieldset>,
            range && (
              <RangeFields
                key={`${param.name} range`}
                param={param}
                range={range}
                onChange={(next) => change({ tune: vary.with(vary.indexOf(range), next) })}
              />
            ),
          ];
        })}
      </div>
      {goals.length === 0 ? (
        <p class="notice">Choose a goal for a metric to start the search.</p>
      ) : (
        <StudyResult
          query={query}
          method={query.result && methodOf(query.result.best.runs, query.result.seed, " with the best values")}
        >
          {query.result && <BestValues tuned={query.result} model={model} />}
        </StudyResult>
      )}
    </>
  );
}

function BestValues({ tuned: { varied, best, missed }, model }: { tuned: LaboratoryTuned; model: Model }) {
  const [inputs, change] = useInputs();
  const set = varied.reduce((set, name) => withEntry(set, name, String(best.params[name])), inputs.set);
  return (
    <>
      <p class="verdict">
        The best values found are{" "}
        {varied.map((name) => `${name}\u00a0=\u00a0${formatValue(best.params[name])}`).join(", ")}.
      </p>
      {missed.length > 0 && (
        <p class="notice warning">
          It misses the target for {missed.join(" and ")}. Wider ranges or finer steps may get closer.
        </p>
      )}
      <div class="stats">
        {model.metrics.map(({ name }) => {
          const formatted = best.metrics[name] && formatMean(best.metrics[name]);
          return (
            formatted && <Stat key={name} label={`${name}, mean`} value={formatted.mean} note={formatted.interval} />
          );
        })}
      </div>
      <button type="button" class="primary" onClick={() => change({ set, study: "odds" })}>
        Use these values
      </button>
    </>
  );
}
