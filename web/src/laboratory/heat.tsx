import type { LaboratoryFigure } from "../api/types.gen";
import { brief, fixed } from "../ui/format";
import { clamp } from "../ui/grid";
import { Scroller } from "../ui/layout";
import { wordsOf } from "./findings";

interface Side {
  name: string;
  values: string[];
  /** Values to strike out. */
  struck?: string[];
}

interface HeatProps {
  metric: string;
  rows: Side;
  columns: Side;
  cells: LaboratoryFigure[][];
  /** With this, cells take one colour above it and another below. */
  middle?: number;
}

/** A heat map that is a table too, so that every figure can be read. */
export function Heat({ metric, rows, columns, cells, middle }: HeatProps) {
  const means = cells.flat().map(({ mean }) => mean);
  const [low, high] = [Math.min(...means), Math.max(...means)];
  const origin = middle ?? low;
  const reach = Math.max(high - origin, origin - low) || 1;
  const colourOf = (mean: number) =>
    `color-mix(in oklab, var(${mean < origin ? "--cold" : "--hot"}) ${(100 * Math.abs(mean - origin)) / reach}%, var(--card))`;
  const decimals = clamp(1 - Math.floor(Math.log10(0.999 * (high - low || 1))), 0, 8);
  const margin = Math.max(...cells.flat().flatMap(({ mean, interval }) => interval.map((end) => Math.abs(end - mean))));
  const headOf = ({ struck }: Side, value: string) => (struck?.includes(value) ? <s>{value}</s> : value);
  return (
    <figure class="stack lab-heat">
      <Scroller label={`Mean ${metric}, by ${rows.name} and ${columns.name}`}>
        <table>
          <thead>
            <tr>
              <td />
              <th class="text" colSpan={columns.values.length} scope="colgroup">
                {columns.name} →
              </th>
            </tr>
            <tr>
              <th scope="col">{rows.name} ↓</th>
              {columns.values.map((value) => (
                <th key={value} scope="col">
                  {headOf(columns, value)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.values.map((value, row) => (
              <tr key={value}>
                <th scope="row">{headOf(rows, value)}</th>
                {cells[row]?.map((cell, i) => (
                  <td key={i} style={{ background: colourOf(cell.mean) }} title={wordsOf(cell).interval ?? wordsOf(cell).mean}>
                    {fixed(cell.mean, decimals)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <figcaption class="row quiet small">
        Mean {metric}: {fixed(low, decimals)}
        <span
          class="lab-scale"
          style={{
            background: `linear-gradient(to right, ${[low, middle ?? low, high].map((mean, i) => `${colourOf(mean)} ${i === 1 ? (100 * (mean - low)) / (high - low || 1) : 50 * i}%`)})`,
          }}
        />
        {fixed(high, decimals)}
        {margin > 0 && <span>No 95% interval reaches farther than {brief(margin, 2)}.</span>}
      </figcaption>
    </figure>
  );
}
