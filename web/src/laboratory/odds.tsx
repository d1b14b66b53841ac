import { download } from "../api/client";
import type { LaboratoryFigure, LaboratorySampled, LaboratorySolved } from "../api/types.gen";
import { DeedButton } from "../ui/buttons";
import { capital, count, fixed, percent } from "../ui/format";
import { Scroller, Stat } from "../ui/layout";
import { Distribution, type Spread } from "./distribution";
import { Figures } from "./figures";
import { Findings, type Method, MetricSelect, methodOf, valueName, wordsOf } from "./findings";
import { useInputs } from "./inputs";
import { Saver } from "./saver";
import { type Subject, useRequest, useStudy } from "./subject";

/** A metric, whether it was solved or sampled. */
interface Measured extends Spread, LaboratoryFigure {
  deviation: number;
  quartiles: number[];
  fraction?: string;
}

function solvedMetric({ metrics }: LaboratorySolved, name: string): Measured[] {
  const m = metrics[name];
  return m ? [{ ...m, name, interval: [], outcomes: m.distribution, fraction: m.mean_fraction }] : [];
}

function sampledMetric({ metrics }: LaboratorySampled, name: string): Measured[] {
  const m = metrics[name];
  return m
    ? [
        {
          ...m,
          name,
          width: m.bin_width,
          outcomes: m.histogram.map((bin) => ({ ...bin, value: bin.low, probability: bin.share })),
        },
      ]
    : [];
}

const isYesOrNo = ({ outcomes }: Spread) =>
  outcomes.every(({ value, high = value }) => high === value && (value === 0 || value === 1));

const solvedMethod = ({ states, bound }: LaboratorySolved): Method => [
  "Exact",
  `solved${states ? ` over ${count(states, "state")}` : ""}${bound ? `, to within ${bound}` : ", in fractions"}`,
];

export function Odds({ subject }: { subject: Subject }) {
  const [{ sample }, change] = useInputs();
  const { model } = subject;
  const { base, metric, sampling } = useRequest(subject);
  const solving = useStudy(subject, "solve", model.solvable && !sample ? base : undefined);
  const tooLarge = solving.problem?.unsolved && !model.decides;
  const samples = sample || !model.solvable || tooLarge;
  const running = useStudy(subject, "run", samples && base ? { ...base, ...sampling } : undefined);
  const solved = samples ? undefined : solving.result;
  const sampled = samples && running.result && "runs" in running.result ? running.result : undefined;
  const work = samples ? running : solving;

  const all = model.metrics.flatMap(({ name }) =>
    solved ? solvedMetric(solved, name) : sampled ? sampledMetric(sampled, name) : [],
  );
  const shown = all.find(({ name }) => name === metric) ?? all.find((one) => !isYesOrNo(one)) ?? all[0];
  const hurry = !samples && !model.decides && (
    <button type="button" onClick={() => change({ sample: true })}>
      Sample it instead
    </button>
  );
  return (
    <Findings work={work} method={solved ? solvedMethod(solved) : sampled && methodOf(sampled.runs, sampled.seed)} hurry={hurry}>
      {tooLarge && <p class="notice">This is too large to solve, so it is sampled.</p>}
      {solved && solved.never_ends > 0 && (
        <p class="notice warning">
          The game never ends in {percent(solved.never_ends, 2)} of plays. The chances fall short by that, and means count it as
          0.
        </p>
      )}
      <div class="stats">
        {all.map((one) => (
          <Mean key={one.name} metric={one} help={model.metrics.find(({ name }) => name === one.name)?.help} />
        ))}
      </div>
      {shown && shown.outcomes.length > 0 && (
        <>
          <Distribution
            of={shown.name}
            all={[{ ...shown, name: solved ? "Chance" : "Share of runs" }]}
            picker={all.length > 1 && <MetricSelect label="Distribution of" model={model} value={shown.name} />}
          >
            <Figures of="Metric" rows={[{ ...shown, mean: undefined }]} />
          </Distribution>
          {solved && (
            <Policy
              solved={solved}
              save={async () => base && download("solve", { ...base, policy: true }, `${model.name}-policy.csv`)}
            />
          )}
          <Saver
            operation={samples ? "run" : "solve"}
            input={base && { ...base, ...(samples && sampling), metric: shown.name }}
            name={`${model.name}-${shown.name}`}
            disabled={!work.fresh}
          />
        </>
      )}
    </Findings>
  );
}

function Mean({ metric, help }: { metric: Measured; help?: string }) {
  const isChance = isYesOrNo(metric) && metric.outcomes.length === 2; // what is always 0 or always 1 may well be a count
  const { mean, interval } = isChance ? wordsOf(metric, 100, "%") : wordsOf(metric);
  const fraction =
    metric.fraction && metric.fraction.length < 20 && !metric.fraction.endsWith("/1") ? metric.fraction : undefined;
  const note = [interval ?? fraction, help && capital(help)].filter(Boolean).join("\n");
  return <Stat label={isChance ? metric.name : `${metric.name}, mean`} value={mean} note={note} />;
}

const policyRows = 200;
/** Many more would pass the server's limit on a result. */
const mostSaved = 100_000;

function Policy({ solved: { policy, decisions = 0 }, save }: { solved: LaboratorySolved; save: () => Promise<unknown> }) {
  if (!policy) return null;
  const hasAfter = policy.some(({ after }) => after);
  return (
    <details>
      <summary>Best play</summary>
      <Scroller label="Best play">
        <table>
          <thead>
            <tr>
              <th class="text">In the state</th>
              {hasAfter && <th class="text">After</th>}
              <th class="text">Choose</th>
              <th>Worth</th>
            </tr>
          </thead>
          <tbody>
            {policy.slice(0, policyRows).map(({ state, after, choice, value }) => (
              <tr key={state + after}>
                <td class="text">{state}</td>
                {hasAfter && <td class="text">{after}</td>}
                <td class="text">{choice}</td>
                <td>{valueName(value)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <div class="row lab-policy">
        {decisions <= mostSaved && <DeedButton label="Save every decision" deed={save} />}
        {decisions > policyRows && (
          <span class="quiet small">
            These are {policyRows} of {fixed(decisions)} decisions.
            {decisions > mostSaved && " Only the command line can save so many."}
          </span>
        )}
      </div>
    </details>
  );
}
