import type { LaboratoryTuned } from "../api/types.gen";
import { Check, NumberField, Select } from "../ui/fields";
import { Stat } from "../ui/layout";
import { Findings, methodOf, valueName, wordsOf } from "./findings";
import { lookUp, nameOf, useInputs, withEntry } from "./inputs";
import { Range, usualRange } from "./range";
import { type Model, type Subject, useRequest, useStudy } from "./subject";
import { NoParams } from "./sweep";

const fineSteps = 200;

/** The ranges to search: those given, or else one of the first parameter. */
export function tunedOf({ params }: Model, given: string[]): string[] {
  const known = given.filter((range) => params.some(({ name }) => name === nameOf(range)));
  return known.length > 0 || !params[0] ? known : [usualRange(params[0], fineSteps)];
}

const aims = [
  ["", "anything"],
  ["target", "near a target"],
  ["max", "as high as it can be"],
  ["min", "as low as it can be"],
] as const;

const isExtreme = (goal: string) => /=(max|min)$/.test(goal);

export function Tune({ subject }: { subject: Subject }) {
  const [inputs, change] = useInputs();
  const { model } = subject;
  const vary = tunedOf(model, inputs.tune);
  const goals = inputs.goal.filter((goal) => model.metrics.some(({ name }) => name === nameOf(goal)));
  const { base } = useRequest(subject, vary.map(nameOf));
  const [maximize, minimize] = ["=max", "=min"].map((end) => goals.filter((goal) => goal.endsWith(end)).map(nameOf)[0]);
  const search = {
    vary,
    target: goals.filter((goal) => !isExtreme(goal)),
    maximize,
    minimize,
    seed: inputs.seed,
    sample: inputs.sample,
  };
  const work = useStudy(subject, "tune", base && vary.length > 0 && goals.length > 0 ? { ...base, ...search } : undefined);
  if (vary.length === 0) return <NoParams />;

  // Targets go together, but a highest or a lowest stands alone.
  const aim = (name: string, how: string) => {
    const targets = goals.filter((goal) => !isExtreme(goal));
    change({
      goal: how === "" ? withEntry(goals, name) : how === "target" ? withEntry(targets, name, "0.5") : [`${name}=${how}`],
    });
  };
  return (
    <>
      <h2>Aim for</h2>
      <div class="lab-ranges">
        {model.metrics.map(({ name }) => {
          const goal = lookUp(goals, name) ?? "";
          const how = aims.find(([key]) => key === goal)?.[0] ?? "target";
          return [
            <Select key={name} label={`Mean ${name}`} value={how} options={aims} onChange={(how) => aim(name, how)} />,
            how === "target" && (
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
          const range = vary.find((range) => nameOf(range) === param.name);
          const rest = vary.filter((other) => other !== range);
          const toggle = (on: boolean) =>
            (on || rest.length > 0) && change({ tune: on ? [...rest, usualRange(param, fineSteps)] : rest });
          return [
            <fieldset key={param.name} class="field lab-toggle" disabled={rest.length === 0}>
              <Check label={param.name} value={range !== undefined} onChange={toggle} />
            </fieldset>,
            range && (
              <Range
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
        <p class="notice">Say what a metric should be, and the search begins.</p>
      ) : (
        <Findings work={work} method={work.result && methodOf(work.result.best.runs, work.result.seed, " of the winner")}>
          {work.result && <Best tuned={work.result} model={model} />}
        </Findings>
      )}
    </>
  );
}

function Best({ tuned: { varied, best, missed }, model }: { tuned: LaboratoryTuned; model: Model }) {
  const [inputs, change] = useInputs();
  const set = varied.reduce((set, name) => withEntry(set, name, String(best.params[name])), inputs.set);
  return (
    <>
      <p class="verdict">
        The best found is {varied.map((name) => `${name}\u00a0=\u00a0${valueName(best.params[name])}`).join(", ")}.
      </p>
      {missed.length > 0 && (
        <p class="notice warning">
          It misses the target for {missed.join(" and ")}. Wider ranges or finer steps may come nearer.
        </p>
      )}
      <div class="stats">
        {model.metrics.map(({ name }) => {
          const words = best.metrics[name] && wordsOf(best.metrics[name]);
          return words && <Stat key={name} label={`${name}, mean`} value={words.mean} note={words.interval} />;
        })}
      </div>
      <button type="button" class="primary" onClick={() => change({ set, study: "odds" })}>
        Use these values
      </button>
    </>
  );
}
