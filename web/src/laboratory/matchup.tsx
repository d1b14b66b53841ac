import type { LaboratoryMatched, LaboratorySide } from "../api/types.gen";
import { Select } from "../ui/fields";
import { percent } from "../ui/format";
import { Scroller } from "../ui/layout";
import { Chance } from "./distribution";
import { Findings, MetricSelect, methodOf, wordsOf } from "./findings";
import { Heat } from "./heat";
import { useInputs } from "./inputs";
import { Saver } from "./saver";
import { type Model, type Subject, useRequest, useStudy } from "./subject";

const choicesOf = ({ params }: Model) => params.filter(({ options }) => options).map(({ name }) => name);

/** The two players' parameters, or none if the model has too few choices. */
export function pairOf(model: Model, given: string[]): string[] {
  const choices = choicesOf(model);
  const pair = [...new Set([...given.filter((name) => choices.includes(name)), ...choices])].slice(0, 2);
  return pair.length === 2 ? pair : [];
}

/** As many as a sweep's. */
const mostCells = 2500;

export function Matchup({ subject }: { subject: Subject }) {
  const [inputs, change] = useInputs();
  const { model } = subject;
  const between = pairOf(model, inputs.between);
  const { base, sampling, metric = model.metrics[0]?.name ?? "" } = useRequest(subject, between);
  const input = base && between.length > 0 ? { ...base, ...sampling, between, metric, sample: inputs.sample } : undefined;
  const work = useStudy(subject, "matchup", input);
  const matched = work.result;
  if (between.length === 0) {
    return (
      <p class="notice">
        A matchup plays every option against every other, so it needs two parameters that are choices. This model has{" "}
        {choicesOf(model).length > 0 ? "one" : "none"}. Among the scripts, the duel shows how.
      </p>
    );
  }
  const pick = (place: number, name: string) =>
    change({ between: between[1 - place] === name ? between.toReversed() : between.with(place, name) });
  return (
    <>
      <div class="fields">
        {["Wants it high", "Wants it low"].map((label, place) => (
          <Select
            key={label}
            label={label}
            value={between[place] ?? ""}
            options={choicesOf(model)}
            onChange={(name) => pick(place, name)}
          />
        ))}
        <MetricSelect model={model} value={metric} />
      </div>
      <Findings work={work} method={matched && methodOf(matched.runs, matched.seed, " a pair")}>
        {matched && (
          <>
            <Verdict matched={matched} />
            {matched.table.flat().length > mostCells ? (
              <p class="notice">The table is too large to show here, but you can save it.</p>
            ) : (
              <Heat
                metric={matched.metric}
                rows={sideOf(matched)}
                columns={sideOf(matched.opponent)}
                cells={matched.table}
                middle={matched.value.mean}
              />
            )}
            <div class="lab-sides">
              <Picks side={matched} />
              <Picks side={matched.opponent} />
            </div>
            <Saver operation="matchup" input={input} name={`${model.name}-matchup`} disabled={!work.fresh} />
          </>
        )}
      </Findings>
    </>
  );
}

const sideOf = ({ param, options, dominated }: LaboratorySide) => ({ name: param, values: options, struck: dominated });

function Verdict({ matched: { metric, value, dominated, param } }: { matched: LaboratoryMatched }) {
  const { mean, interval } = wordsOf(value);
  const names =
    dominated.length > 4
      ? `${dominated.length} of its options`
      : new Intl.ListFormat("en-GB", { type: "disjunction" }).format(dominated);
  return (
    <div>
      <p class="verdict">
        {dominated.length > 0 ? `There is never a reason for ${param} to pick ${names}.` : `No option of ${param} is dominated.`}
      </p>
      <p class="quiet">
        With best play on both sides, {metric} is {mean}
        {interval && ` (${interval})`}.
      </p>
    </div>
  );
}

function Picks({ side }: { side: LaboratorySide }) {
  const share = (option: string) => side.equilibrium[option] ?? 0;
  return (
    <Scroller label={`Best play for ${side.param}`}>
      <table class="lab-picks">
        <thead>
          <tr>
            <th scope="col" class="text">
              {side.param}
            </th>
            <th scope="col" class="text">
              Best play picks it
            </th>
          </tr>
        </thead>
        <tbody>
          {side.options
            .toSorted((a, b) => share(b) - share(a))
            .map((option) => {
              const [low = 0, high = 0] = side.equilibrium_intervals[option] ?? [];
              const better = side.dominated_by[option];
              return (
                <tr key={option}>
                  <th scope="row" class="text">
                    {option}
                  </th>
                  <td class="text">
                    {(!better || share(option) > 0) && <Chance chance={share(option)} />}
                    {low < high && <p class="quiet small">{`${percent(low)} to ${percent(high)}`}</p>}
                    {better && <p class="quiet small">Dominated by {better}</p>}
                  </td>
                </tr>
              );
            })}
        </tbody>
      </table>
    </Scroller>
  );
}
