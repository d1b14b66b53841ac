import type { ComponentChildren } from "preact";
import type { DiceOutcome } from "../api/types.gen";
import { RadioGroup } from "../ui/fields";
import { formatCount, formatPercent, formatShort } from "../ui/format";
import { ScrollArea } from "../ui/layout";
import { Plot } from "../ui/plot";
import { seriesColour } from "../ui/theme";
import { useInputs } from "./inputs";

/** A value and its probabilities. In a sampled histogram it may be a bin, which covers the values up to `high`. */
type Outcome = DiceOutcome & { high?: number };

export interface Series {
  name: string;
  outcomes: Outcome[];
  /** The width of the histogram's bins, if a bin can hold several values. */
  width?: number;
}

const views = [
  ["exactly", "Exactly"],
  ["at-least", "At least"],
  ["at-most", "At most"],
] as const;

type View = (typeof views)[number][0];

/** A chart with more values than this leaves out its unlikely tails, as the command line's chart does. */
const maxUntrimmedValues = 30;
const tailCutoff = 1e-4;
/** A chart with more bars than this is drawn as lines. */
const maxBars = 160;
/** The same limit for the total number of bars when several distributions are compared. */
const maxComparedBars = 72;
const maxRows = 400;

/** Returns the sorted values of all the distributions. A short range of integers has its gaps filled in. */
function valuesOf(all: Series[], keep: (outcome: Outcome) => boolean): number[] {
  const outcomes = all.flatMap((series) => series.outcomes.filter(keep));
  const values = [...new Set(outcomes.map((outcome) => outcome.value))].sort((a, b) => a - b);
  const low = values[0] ?? 0;
  const high = values.at(-1) ?? 0;
  const fills = high - low < maxRows && values.every(Number.isInteger) && !all[0]?.width;
  return fills ? Array.from({ length: high - low + 1 }, (_, i) => low + i) : values;
}

/**
 * Looks up the probabilities of some ascending values. An impossible value gets its neighbour's cumulative
 * probability.
 */
function chancesAt(values: number[], outcomes: Outcome[], view: View): number[] {
  let next = 0;
  return values.map((value) => {
    while ((outcomes[next]?.value ?? Infinity) < value) next++;
    const own = outcomes[next]?.value === value ? outcomes[next] : undefined;
    if (view === "at-least") return outcomes[next]?.at_least ?? 0;
    return (view === "at-most" ? (own ?? outcomes[next - 1])?.at_most : own?.probability) ?? 0;
  });
}

interface DistributionProps {
  /** What the values measure, such as "Result". */
  of: string;
  all: Series[];
  /** Whether the table is open from the start. */
  open?: boolean;
  /** A control to show beside the choice of view. */
  picker?: ComponentChildren;
  /** Shown under the chart. */
  children?: ComponentChildren;
}

/** Compares distributions in a chart and a table. */
export function Distribution({ of, all, open, picker, children }: DistributionProps) {
  const [inputs, change] = useInputs();
  const [view, viewName] = views.find(([key]) => key === inputs.view) ?? views[0];
  const allValues = valuesOf(all, () => true);
  const x =
    allValues.length > maxUntrimmedValues
      ? valuesOf(all, (outcome) => Math.min(outcome.at_least, outcome.at_most) >= tailCutoff)
      : allValues;
  const fits = all.length === 1 ? x.length <= maxBars : x.length * all.length <= maxComparedBars;
  const width = all[0]?.width;
  const drawBars = width ? view === "exactly" : fits;
  // Where in a bin its point is drawn, as a fraction of the bin's width.
  const withinBin = { "at-least": 0, exactly: 0.5, "at-most": 1 }[view];
  return (
    <>
      <div class="lab-views">
        {picker}
        <RadioGroup hideLabel label="Chance of" value={view} options={views} onChange={(view) => change({ view })} />
      </div>
      <Plot
        label={`${viewName}: the chances of each ${of}. The table below has them.`}
        kind={drawBars ? "bars" : "lines"}
        fromZero
        height={280}
        xName={view === "exactly" ? of : `${of}, ${viewName.toLowerCase()}`}
        x={width ? x.map((value) => (Math.floor(value / width) + withinBin) * width) : x}
        series={all.map(({ name, outcomes }) => ({ name, values: chancesAt(x, outcomes, view) }))}
        formatX={(value) => formatShort(value, 6)}
        formatY={(chance) => `${formatShort(100 * chance, 3)}%`}
      />
      {children}
      <details open={open}>
        <summary>Table of chances</summary>
        <ChanceTable
          of={view === "exactly" ? of : viewName}
          all={all}
          view={view}
          values={allValues.length > maxRows ? x : allValues}
        />
        {allValues.length > maxRows && (
          <p class="muted small">
            Only some of the {formatCount(allValues.length, "result")} are shown. Save the table to see them all.
          </p>
        )}
      </details>
    </>
  );
}

function ChanceTable({ of, all, view, values }: { of: string; all: Series[]; view: View; values: number[] }) {
  const rows = values.filter((_, i) => i % Math.ceil(values.length / maxRows) === 0);
  const columns = all.map(({ outcomes }) => chancesAt(rows, outcomes, view));
  const highest = Math.max(...columns.flat());
  const singleOutcomes = new Map(all.length === 1 ? all[0]?.outcomes.map((outcome) => [outcome.value, outcome]) : []);
  const hasFractions =
    view === "exactly" &&
    singleOutcomes.size > 0 &&
    [...singleOutcomes.values()].every((outcome) => outcome.fraction && outcome.fraction.length < 24);
  const valueLabel = (value: number, high = value) => {
    if (view === "exactly" && high > value) return `${formatShort(value, 6)} to ${formatShort(high, 6)}`;
    return formatShort(view === "at-most" ? high : value, 6);
  };
  return (
    <ScrollArea label="Chances">
      <table class="lab-chances">
        <thead>
          <tr>
            <th scope="col">{of}</th>
            {all.map(({ name }, i) => (
              <th key={i} scope="col" class="align-left">
                {name}
              </th>
            ))}
            {hasFractions && <th scope="col">Fraction</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((value, row) => (
            <tr key={value}>
              <th scope="row">{valueLabel(value, singleOutcomes.get(value)?.high)}</th>
              {columns.map((chances, i) => (
                <td key={i}>
                  <ChanceBar chance={chances[row] ?? 0} full={highest} colour={seriesColour(i)} />
                </td>
              ))}
              {hasFractions && <td class="muted">{singleOutcomes.get(value)?.fraction}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}

interface ChanceBarProps {
  chance: number;
  /** The chance that fills the bar. */
  full?: number;
  colour?: string;
}

export function ChanceBar({ chance, full = 1, colour = seriesColour(0) }: ChanceBarProps) {
  return (
    <span class="lab-bar">
      <span>{formatPercent(chance, 2)}</span>
      <span style={{ width: `${(100 * chance) / (full || 1)}%`, background: `var(${colour})` }} />
    </span>
  );
}

interface StatisticsRow extends Series {
  colour?: string;
  mean?: string;
  deviation: number;
  quartiles: number[];
}

/** A table of summary statistics, with one row for each distribution. */
export function StatisticsTable({ of, rows }: { of: string; rows: StatisticsRow[] }) {
  return (
    <table class="lab-statistics">
      <thead>
        <tr>
          <th scope="col" class="align-left">
            {of}
          </th>
          {rows[0]?.mean && <th scope="col">Mean</th>}
          <th scope="col">Deviation</th>
          <th scope="col">Quartiles</th>
          <th scope="col">Range</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, colour, mean, deviation, quartiles, outcomes }, i) => (
          <tr key={i}>
            <th scope="row" class="align-left">
              {colour && <span class="swatch" style={{ background: `var(${colour})` }} />} <code>{name}</code>
            </th>
            {mean && (
              <td data-name="Mean">
                <strong>{mean}</strong>
              </td>
            )}
            <td data-name="Deviation">{formatShort(deviation, 3)}</td>
            <td data-name="Quartiles">{quartiles.map((value) => formatShort(value)).join(" / ")}</td>
            <td data-name="Range">
              {formatShort(outcomes[0]?.value ?? 0)} to{" "}
              {formatShort(outcomes.at(-1)?.high ?? outcomes.at(-1)?.value ?? 0)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
