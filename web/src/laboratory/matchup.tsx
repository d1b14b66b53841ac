import type { LaboratoryMatched, LaboratorySide } from "../api/types.gen";
import { Select } from "../ui/fields";
import { formatPercent } from "../ui/format";
import { ScrollArea } from "../ui/layout";
import { ChanceBar } from "./distribution";
import { ExportButtons } from "./export";
import { HeatMap } from "./heat-map";
import { useInputs } from "./inputs";
import { formatMean, MetricSelect, methodOf, StudyResult } from "./study-result";
import { type Model, type Subject, useRequest, useStudy } from "./subject";

const choiceParams = ({ params }: Model) => params.filter(({ options }) => options).map(({ name }) => name);

/** Returns the parameters that the two players choose, or an empty list if the model has fewer than two choices. */
export function playerParams(model: Model, given: string[]): string[] {
  const choices = choiceParams(model);
  const pair = [...new Set([...given.filter((name) => choices.includes(name)), ...choices])].slice(0, 2);
  return pair.length === 2 ? pair : [];
}

/** The largest table that the page draws. A sweep has the same limit. */
const maxCells = 2500;

export function Matchup({ subject }: { subject: Subject }) {
  const [inputs, change] = useInputs();
  const { model } = subject;
  const between = playerParams(model, inputs.between);
  const { base, sampling, metric = model.metrics[0]?.name ?? "" } = useRequest(subject, between);
  const input =
    base && between.length > 0 ? { ...base, ...sampling, between, metric, sample: inputs.sample } : undefined;
  const query = useStudy(subject, "matchup", input);
  const matched = query.result;
  if (between.length === 0) {
    return (
      <p class="notice">
        A matchup plays every option against every other, so it needs two parameters that are choices. This model has{" "}
        {choiceParams(model).length > 0 ? "one" : "none"}. For an example, see the duel script.
      </p>
    );
  }
  const pick = (place: number, name: string) =>
    change({ between: between[1 - place] === name ? between.toReversed() : between.with(place, name) });
  return (
    <>
      <div class="fields">
        {["Maximising player", "Minimising player"].map((label, place) => (
          <Select
            key={label}
            label={label}
            value={between[place] ?? ""}
            options={choiceParams(model)}
            onChange={(name) => pick(place, name)}
          />
        ))}
        <MetricSelect model={model} value={metric} />
      </div>
      <StudyResult query={query} method={matched && methodOf(matched.runs, matched.seed, " per pair")}>
        {matched && (
          <>
            <Verdict matched={matched} />
            {matched.table.flat().length > maxCells ? (
              <p class="notice">The table is too large to show here, but you can save it.</p>
            ) : (
              <HeatMap
                metric={matched.metric}
                rows={axisOf(matched)}
                columns={axisOf(matched.opponent)}
                cells={matched.table}
                middle={matched.value.mean}
              />
            )}
            <div class="lab-players">
              <EquilibriumTable side={matched} />
              <EquilibriumTable side={matched.opponent} />
            </div>
            <ExportButtons
              operation="matchup"
              input={input}
              name={`${model.name}-matchup`}
              disabled={!query.isCurrent}
            />
          </>
        )}
      </StudyResult>
    </>
  );
}

const axisOf = ({ param, options, dominated }: LaboratorySide) => ({
  name: param,
  values: options,
  struckOut: dominated,
});

const maxNamedOptions = 7;

function Verdict({ matched: { metric, value, dominated, param } }: { matched: LaboratoryMatched }) {
  const { mean, interval } = formatMean(value);
  const unnamed = dominated.length - maxNamedOptions;
  const listed = unnamed > 1 ? [...dominated.slice(0, maxNamedOptions), `${unnamed} others`] : dominated;
  const names = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(listed);
  return (
    <div>
      <p class="verdict">
        {dominated.length > 0
          ? `There is never a reason for ${param} to pick ${names}.`
          : `No option of ${param} is dominated.`}
      </p>
      <p class="muted">
        With best play on both sides, {metric} is {mean}
        {interval && ` (${interval})`}.
      </p>
    </div>
  );
}

function EquilibriumTable({ side }: { side: LaboratorySide }) {
  const share = (option: string) => side.equilibrium[option] ?? 0;
  return (
    <ScrollArea label={`Best play for ${side.param}`}>
      <table class="lab-equilibrium">
        <thead>
          <tr>
            <th scope="col" class="align-left">
              {side.param}
            </th>
            <th scope="col" class="align-left">
              How often best play picks it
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
                  <th scope="row" class="align-left">
                    {option}
                  </th>
                  <td class="align-left">
                    {(!better || share(option) > 0) && <ChanceBar chance={share(option)} />}
                    {low < high && <p class="muted small">{`${formatPercent(low)} to ${formatPercent(high)}`}</p>}
                    {better && <p class="muted small">Dominated by {better}</p>}
                  </td>
                </tr>
              );
            })}
        </tbody>
      </table>
    </ScrollArea>
  );
}
