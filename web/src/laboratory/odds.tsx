import { download } from "../api/client";
import type { LaboratoryFigure, LaboratorySampled, LaboratorySolved } from "../api/types.gen";
import { ActionButton } from "../ui/buttons";
import { capitalise, formatCount, formatFixed, formatPercent } from "../ui/format";
import { ScrollArea, Stat } from "../ui/layout";
import { Distribution, type Series, StatisticsTable } from "./distribution";
import { ExportButtons } from "./export";
import { inputLabels, useInputs } from "./inputs";
import { formatMean, formatValue, type Method, MetricSelect, methodOf, StudyResult } from "./study-result";
import { type Subject, useRequest, useStudy } from "./subject";

/** A metric's results, in the same form whether it was solved or sampled. */
interface MetricResult extends Series, LaboratoryFigure {
  deviation: number;
  quartiles: number[];
  fraction?: string;
}

function solvedMetric({ metrics }: LaboratorySolved, name: string): MetricResult[] {
  const metric = metrics[name];
  if (!metric) return [];
  return [{ ...metric, name, interval: [], outcomes: metric.distribution, fraction: metric.mean_fraction }];
}

function sampledMetric({ metrics }: LaboratorySampled, name: string): MetricResult[] {
  const metric = metrics[name];
  if (!metric) return [];
  const outcomes = metric.histogram.map((bin) => ({ ...bin, value: bin.low, probability: bin.share }));
  return [{ ...metric, name, width: metric.bin_width, outcomes }];
}

const isYesOrNo = ({ outcomes }: Series) =>
  outcomes.every(({ value, high = value }) => high === value && (value === 0 || value === 1));

function solvedMethod({ states, bound }: LaboratorySolved): Method {
  const size = states ? ` over ${formatCount(states, "state")}` : "";
  const precision = bound ? `to within ${bound}` : "in fractions";
  return { name: "Exact", detail: `solved${size}, ${precision}` };
}

export function Odds({ subject }: { subject: Subject }) {
  const [{ sample, insist }, change] = useInputs();
  const { model } = subject;
  const { base, metric, sampling } = useRequest(subject);
  const solving = useStudy(subject, "solve", model.solvable && !sample ? base && { ...base, quick: true } : undefined);
  const tooLarge = solving.problem?.unsolved && !model.decides;
  const isSampled = sample || !model.solvable || tooLarge;
  const running = useStudy(subject, "run", isSampled && base ? { ...base, ...sampling } : undefined);
  const solved = isSampled ? undefined : solving.result;
  const sampled = isSampled && running.result && "runs" in running.result ? running.result : undefined;
  const query = isSampled ? running : solving;

  const all = model.metrics.flatMap(({ name }) => {
    if (solved) return solvedMetric(solved, name);
    return sampled ? sampledMetric(sampled, name) : [];
  });
  const shown =
    all.find(({ name }) => name === metric) ?? all.find((metricResult) => !isYesOrNo(metricResult)) ?? all[0];
  const fasterOption = !isSampled && !model.decides && (
    <button type="button" onClick={() => change({ sample: true })}>
      Sample it instead
    </button>
  );
  return (
    <>
      {tooLarge && (
        <p class="notice">
          This is too large to solve{insist ? "" : " in a few seconds"}, so it is sampled.{" "}
          {!insist && (
            <button type="button" onClick={() => change({ insist: true })}>
              {inputLabels.insist}
            </button>
          )}
        </p>
      )}
      <StudyResult
        query={query}
        method={solved ? solvedMethod(solved) : sampled && methodOf(sampled.runs, sampled.seed)}
        fasterOption={fasterOption}
      >
        {solved && solved.never_ends > 0 && (
          <p class="notice warning">
            The game never ends in {formatPercent(solved.never_ends, 2)} of plays. The chances add up to that much less
            than 100%, and the means count those plays as 0.
          </p>
        )}
        <div class="stats">
          {all.map((metricResult) => (
            <Mean
              key={metricResult.name}
              metric={metricResult}
              help={model.metrics.find(({ name }) => name === metricResult.name)?.help}
            />
          ))}
        </div>
        {shown && shown.outcomes.length > 0 && (
          <>
            <Distribution
              of={shown.name}
              all={[{ ...shown, name: solved ? "Chance" : "Share of runs" }]}
              picker={all.length > 1 && <MetricSelect label="Distribution of" model={model} value={shown.name} />}
            >
              <StatisticsTable of="Metric" rows={[{ ...shown, mean: undefined }]} />
            </Distribution>
            {solved && (
              <Policy
                solved={solved}
                save={async () =>
                  solving.input && download("solve", { ...solving.input, policy: true }, `${model.name}-policy.csv`)
                }
              />
            )}
            <ExportButtons
              operation={isSampled ? "run" : "solve"}
              input={base && { ...base, ...(isSampled && sampling), metric: shown.name }}
              name={`${model.name}-${shown.name}`}
              disabled={!query.isCurrent}
            />
          </>
        )}
      </StudyResult>
    </>
  );
}

function Mean({ metric, help }: { metric: MetricResult; help?: string }) {
  // Require both outcomes, because a metric that is always 0 or always 1 may be a count.
  const isChance = isYesOrNo(metric) && metric.outcomes.length === 2;
  const { mean, interval } = isChance ? formatMean(metric, 100, "%") : formatMean(metric);
  const fraction =
    metric.fraction && metric.fraction.length < 20 && !metric.fraction.endsWith("/1") ? metric.fraction : undefined;
  const note = [interval ?? fraction, help && capitalise(help)].filter(Boolean).join("\n");
  return <Stat label={isChance ? metric.name : `${metric.name}, mean`} value={mean} note={note} />;
}

const maxPolicyRows = 200;
/** A much larger policy would exceed the server's limit on the size of a result. */
const maxSavedDecisions = 100_000;

interface PolicyProps {
  solved: LaboratorySolved;
  save: () => Promise<unknown>;
}

/** Lists the best choice in each state, for a model in which the player makes decisions. */
function Policy({ solved: { policy, decisions = 0 }, save }: PolicyProps) {
  if (!policy) return null;
  const hasAfter = policy.some(({ after }) => after);
  return (
    <details>
      <summary>Best play</summary>
      <ScrollArea label="Best play">
        <table>
          <thead>
            <tr>
              <th class="align-left">In the state</th>
              {hasAfter && <th class="align-left">After</th>}
              <th class="align-left">Choose</th>
              <th>Value</th>
            </tr>
          </thead>
          <tbody>
            {policy.slice(0, maxPolicyRows).map(({ state, after, choice, value }) => (
              <tr key={state + after}>
                <td class="align-left">{state}</td>
                {hasAfter && <td class="align-left">{after}</td>}
                <td class="align-left">{choice}</td>
                <td>{formatValue(value)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
      <div class="row lab-policy">
        {decisions <= maxSavedDecisions && <ActionButton label="Save every decision" action={save} />}
        {decisions > maxPolicyRows && (
          <span class="muted small">
            Showing {maxPolicyRows} of {formatFixed(decisions)} decisions.
            {decisions > maxSavedDecisions && " Only the command line can save so many."}
          </span>
        )}
      </div>
    </details>
  );
}
