import type { ComponentChildren } from "preact";
import type { DistributionOutcome } from "../api/types.gen";
import { seriesColour } from "../ui/colours";
import { Choice } from "../ui/fields";
import { brief, count, percent } from "../ui/format";
import { Scroller } from "../ui/layout";
import { Plot } from "../ui/plot";
import { useInputs } from "./inputs";

/** A value and its chances. A sampled one may stand for all values up to a high one. */
export type Outcome = DistributionOutcome & { high?: number };

export interface Spread {
  name: string;
  outcomes: Outcome[];
  /** That of a histogram's bins, if values share them. */
  width?: number;
}

const views = [
  ["exactly", "Exactly"],
  ["at-least", "At least"],
  ["at-most", "At most"],
] as const;

type View = (typeof views)[number][0];

/** Past this many values, a chart leaves out ends as unlikely as this, as the command line's does. */
const [manyValues, unlikely] = [30, 1e-4];
const [mostBars, mostMixedBars, mostRows] = [160, 72, 400];

/** The values that any of them can have, with the whole numbers between if those are few. */
function valuesOf(all: Spread[], keep: (outcome: Outcome) => boolean): number[] {
  const outcomes = all.flatMap((one) => one.outcomes.filter(keep));
  const values = [...new Set(outcomes.map((outcome) => outcome.value))].sort((a, b) => a - b);
  const [low = 0, high = 0] = [values[0], values.at(-1)];
  const fills = high - low < mostRows && values.every(Number.isInteger) && !all[0]?.width;
  return fills ? Array.from({ length: high - low + 1 }, (_, i) => low + i) : values;
}

/** Looks up the server's chances for some rising values. One that cannot come up takes its neighbour's tail. */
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
  /** What the values are. */
  of: string;
  all: Spread[];
  /** Whether the table is open from the start. */
  open?: boolean;
  /** A control to stand beside the views, and figures to stand under the chart. */
  picker?: ComponentChildren;
  children?: ComponentChildren;
}

/** Distributions side by side, as a chart and as a table. */
export function Distribution({ of, all, open, picker, children }: DistributionProps) {
  const [inputs, change] = useInputs();
  const [view, viewName] = views.find(([key]) => key === inputs.view) ?? views[0];
  const every = valuesOf(all, () => true);
  const x = every.length > manyValues ? valuesOf(all, (o) => Math.min(o.at_least, o.at_most) >= unlikely) : every;
  const fits = all.length === 1 ? x.length <= mostBars : x.length * all.length <= mostMixedBars;
  const width = all[0]?.width;
  const withinBin = { "at-least": 0, exactly: 0.5, "at-most": 1 }[view];
  return (
    <>
      <div class="lab-views">
        {picker}
        <Choice bare label="Chance of" value={view} options={views} onChange={(view) => change({ view })} />
      </div>
      <Plot
        label={`${viewName}: the chances of each ${of}. The table below has them.`}
        kind={(width ? view === "exactly" : fits) ? "bars" : "lines"}
        fromZero
        height={280}
        xName={view === "exactly" ? of : `${of}, ${viewName.toLowerCase()}`}
        x={width ? x.map((value) => (Math.floor(value / width) + withinBin) * width) : x}
        series={all.map(({ name, outcomes }) => ({ name, values: chancesAt(x, outcomes, view) }))}
        formatX={(value) => brief(value, 6)}
        formatY={(chance) => `${brief(100 * chance, 3)}%`}
      />
      {children}
      <details open={open}>
        <summary>Table of chances</summary>
        <Chances of={view === "exactly" ? of : viewName} all={all} view={view} values={every.length > mostRows ? x : every} />
        {every.length > mostRows && (
          <p class="quiet small">This is a part of {count(every.length, "result")}. Save the table for all of them.</p>
        )}
      </details>
    </>
  );
}

function Chances({ of, all, view, values }: { of: string; all: Spread[]; view: View; values: number[] }) {
  const rows = values.filter((_, i) => i % Math.ceil(values.length / mostRows) === 0);
  const columns = all.map(({ outcomes }) => chancesAt(rows, outcomes, view));
  const highest = Math.max(...columns.flat());
  const alone = new Map(all.length === 1 ? all[0]?.outcomes.map((outcome) => [outcome.value, outcome]) : []);
  const hasFractions =
    view === "exactly" && alone.size > 0 && [...alone.values()].every((o) => o.fraction && o.fraction.length < 24);
  const nameOf = (value: number, high = value) => {
    if (view === "exactly" && high > value) return `${brief(value, 6)} to ${brief(high, 6)}`;
    return brief(view === "at-most" ? high : value, 6);
  };
  return (
    <Scroller label="Chances">
      <table class="lab-chances">
        <thead>
          <tr>
            <th scope="col">{of}</th>
            {all.map(({ name }, i) => (
              <th key={i} scope="col" class="text">
                {name}
              </th>
            ))}
            {hasFractions && <th scope="col">Fraction</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((value, row) => (
            <tr key={value}>
              <th scope="row">{nameOf(value, alone.get(value)?.high)}</th>
              {columns.map((chances, i) => (
                <td key={i}>
                  <Chance chance={chances[row] ?? 0} full={highest} colour={seriesColour(i)} />
                </td>
              ))}
              {hasFractions && <td class="quiet">{alone.get(value)?.fraction}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function Chance({ chance, full = 1, colour = seriesColour(0) }: { chance: number; full?: number; colour?: string }) {
  return (
    <span class="lab-bar">
      <span>{percent(chance, 2)}</span>
      <span style={{ width: `${(100 * chance) / (full || 1)}%`, background: `var(${colour})` }} />
    </span>
  );
}
