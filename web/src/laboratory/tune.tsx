import type { LaboratoryTuned } from "../api/types.gen";
import { Checkbox, Select, TextField } from "../ui/fields";
import { Stat } from "../ui/layout";
import { parseNumber } from "../ui/number-input";
import { entryName, entryValue, useInputs, withEntry } from "./inputs";
import { ByBot } from "./performance";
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

/** A goal with an empty value would mean "anything", so an empty target is stored as a space. */
const blank = " ";

const isPercentage = (target = "") => target.trim().endsWith("%");

/** Converts a target such as "0.75" or "75%" to a number, or NaN. */
function parseTarget(target = ""): number {
  if (!isPercentage(target)) return parseNumber(target);
  return Number((parseNumber(target.trim().slice(0, -1)) / 100).toPrecision(15));
}

export function Tune({ subject }: { subject: Subject }) {
  const [inputs, change] = useInputs();
  const { model } = subject;
  const vary = tuneRanges(model, inputs.tune);
  const goals = inputs.goal.filter((goal) => model.metrics.some(({ name }) => name === entryName(goal)));
  const { base, seating } = useRequest(subject, vary.map(entryName));
  const metricWithGoal = (goal: string) => goals.filter((other) => other.endsWith(`=${goal}`)).map(entryName)[0];
  const targets = goals.filter((goal) => !isExtreme(goal));
  const targetOf = (name: string) => parseTarget(entryValue(targets, name));
  const isComplete = goals.length > 0 && targets.map(entryName).map(targetOf).every(Number.isFinite);
  const search = {
    vary,
    target: targets.map(entryName).map((name) => `${name}=${targetOf(name)}`),
    maximize: metricWithGoal("max"),
    minimize: metricWithGoal("min"),
    seed: inputs.seed,
    sample: inputs.sample,
    ...seating,
  };
  const query = useStudy(subject, "tune", base && vary.length > 0 && isComplete ? { ...base, ...search } : undefined);
  if (vary.length === 0) return <NoParams />;

  // Several targets can be combined, but maximising or minimising a metric replaces every other goal.
  const setGoal = (name: string, kind: string) => {
    let goal = [`${name}=${kind}`];
    if (kind === "") goal = withEntry(goals, name);
    if (kind === "target") goal = withEntry(targets, name, blank);
    const dropsTarget = targets.some((target) => !goal.includes(target) && !target.endsWith(`=${blank}`));
    change({ goal }, dropsTarget ? "choosing another goal" : undefined);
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
                <TextField
                  label={`Target for ${name}`}
                  placeholder="75% or 12.5"
                  value={goal === blank ? "" : goal}
                  onChange={(target) => change({ goal: withEntry(goals, name, target || blank) })}
                  error={
                    goal === blank || Number.isFinite(targetOf(name)) ? undefined : "enter a number or a percentage"
                  }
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
            else
              change(
                { tune: rest },
                range === defaultRange(param, fineSteps) ? undefined : `removing the range of ${param.name}`,
              );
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
      {!isComplete ? (
        <p class="notice">
          {goals.length > 0 ? "Enter the target" : "Choose a goal for a metric"} to start the search.
        </p>
      ) : (
        <StudyResult
          query={query}
          method={query.result && methodOf(query.result.best.runs, query.result.seed, " with the best values")}
        >
          {query.result && <BestValues tuned={query.result} model={model} isCurrent={query.isCurrent} />}
        </StudyResult>
      )}
    </>
  );
}

interface BestValuesProps {
  tuned: LaboratoryTuned;
  model: Model;
  isCurrent: boolean;
}

function BestValues({ tuned: { varied, best, missed }, model, isCurrent }: BestValuesProps) {
  const [inputs, change] = useInputs();
  const replacesValue = varied.some((name) => entryValue(inputs.set, name) !== undefined);
  // The Odds study shows a chance as 75%, so a user may type 75.
  const lacksPercentSign = (name: string) => {
    const target = parseNumber(entryValue(inputs.goal, name) ?? "");
    const mean = best.metrics[name]?.mean ?? -1;
    return target > 1 && target <= 100 && mean >= 0 && mean <= 1;
  };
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
          {missed
            .filter(lacksPercentSign)
            .map((name) => ` If ${name} is a chance, write ${entryValue(inputs.goal, name)}%.`)}
        </p>
      )}
      <div class="stats">
        {model.metrics.map(({ name }) => {
          const figure = best.metrics[name];
          if (!figure) return null;
          const isChance = isPercentage(entryValue(inputs.goal, name));
          const { mean, interval } = isChance ? formatMean(figure, 100, "%") : formatMean(figure);
          return <Stat key={name} label={isChance ? name : `${name}, mean`} value={mean} note={interval} />;
        })}
      </div>
      <ByBot performances={best.by_bot} />
      <button
        type="button"
        class="primary"
        disabled={!isCurrent}
        onClick={() => change({ set, study: "odds" }, replacesValue ? "using the tuned values" : undefined)}
      >
        Use these values
      </button>
    </>
  );
}
