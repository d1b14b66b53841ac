import type { LaboratoryFigure } from "../api/types.gen";
import { formatFixed, formatShort } from "../ui/format";
import { clamp } from "../ui/grid";
import { ScrollArea } from "../ui/layout";
import { formatMean } from "./study-result";

interface Axis {
  name: string;
  values: string[];
  /** Values to strike out. */
  struckOut?: string[];
}

interface HeatMapProps {
  metric: string;
  rows: Axis;
  columns: Axis;
  /** A cell that has no figure is left blank. */
  cells: (LaboratoryFigure | undefined)[][];
  /** If this is set, the colour scale diverges: cells above it get one colour, and cells below it another. */
  middle?: number;
}

/** A heat map, made as a table so that every value can be read. */
export function HeatMap({ metric, rows, columns, cells, middle }: HeatMapProps) {
  const figures = cells.flat().filter((cell) => cell !== undefined);
  const means = figures.map(({ mean }) => mean);
  const low = Math.min(...means);
  const high = Math.max(...means);
  const origin = middle ?? low;
  const maxDistance = Math.max(high - origin, origin - low) || 1;
  const colourOf = (mean: number) => {
    const colour = mean < origin ? "--cold" : "--hot";
    const strength = (100 * Math.abs(mean - origin)) / maxDistance;
    return `color-mix(in oklab, var(${colour}) ${strength}%, var(--card-bg))`;
  };
  const originPercent = (100 * (origin - low)) / (high - low || 1);
  const gradient = `${colourOf(low)} 0%, ${colourOf(origin)} ${originPercent}%, ${colourOf(high)} 100%`;
  const decimals = clamp(1 - Math.floor(Math.log10(0.999 * (high - low || 1))), 0, 8);
  const margins = figures.flatMap(({ mean, interval }) => interval.map((end) => Math.abs(end - mean)));
  const margin = Math.max(...margins);
  const heading = ({ struckOut }: Axis, value: string) => (struckOut?.includes(value) ? <s>{value}</s> : value);
  return (
    <figure class="stack lab-heat-map">
      <ScrollArea label={`Mean ${metric}, by ${rows.name} and ${columns.name}`}>
        <table>
          <thead>
            <tr>
              <td />
              <th class="align-left" colSpan={columns.values.length} scope="colgroup">
                {columns.name} →
              </th>
            </tr>
            <tr>
              <th scope="col">{rows.name} ↓</th>
              {columns.values.map((value) => (
                <th key={value} scope="col">
                  {heading(columns, value)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.values.map((value, row) => (
              <tr key={value}>
                <th scope="row">{heading(rows, value)}</th>
                {cells[row]?.map((cell, i) => (
                  <td
                    key={i}
                    style={cell && { background: colourOf(cell.mean) }}
                    title={cell && (formatMean(cell).interval ?? formatMean(cell).mean)}
                  >
                    {cell && formatFixed(cell.mean, decimals)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
      <figcaption class="row muted small">
        Mean {metric}: {formatFixed(low, decimals)}
        <span class="lab-scale" style={{ background: `linear-gradient(to right, ${gradient})` }} />
        {formatFixed(high, decimals)}
        {margin > 0 && <span>Every 95% interval is within ±{formatShort(margin, 2)}.</span>}
      </figcaption>
    </figure>
  );
}
