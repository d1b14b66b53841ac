import type { LaboratoryFigure, LaboratoryPerformance } from "../api/types.gen";
import { Bar } from "../ui/bar";
import { formatPercent } from "../ui/format";
import { formatMean } from "./study-result";

/** How often a seat or a bot won, or how often an option was taken. */
export interface PerformanceRow {
  name: string;
  note?: string;
  /** A finding, which is highlighted. */
  verdict?: string;
  share: number;
  interval: number[];
  /** An even share of the wins, which is marked on the bar. */
  even?: number;
  score?: LaboratoryFigure;
}

export const figuresOf = ({ win, interval, score, score_interval }: LaboratoryPerformance) => ({
  share: win,
  interval,
  score: { mean: score, interval: score_interval },
});

interface PerformanceTableProps {
  /** What each row is, such as "Seat". */
  of: string;
  measure?: string;
  rows: PerformanceRow[];
}

/** Shows shares as bars with their 95% intervals. */
export function PerformanceTable({ of, measure = "Wins", rows }: PerformanceTableProps) {
  if (rows.length === 0) return null;
  const hasScores = rows.some(({ score }) => score);
  return (
    <table class="lab-performance">
      <thead>
        <tr>
          <th scope="col">{of}</th>
          <th scope="col">{measure}</th>
          {hasScores && <th scope="col">Mean score</th>}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, note, verdict, share, interval, even, score }, i) => {
          const [low = share, high = share] = interval;
          return (
            <tr key={i}>
              <th scope="row">
                <bdi>{name}</bdi>
                {note && <p class="muted small">{note}</p>}
                {verdict && <p class="lab-finding">{verdict}</p>}
              </th>
              <td>
                <span class="lab-share">{formatPercent(share)}</span>{" "}
                {low < high && <span class="muted small">{`${formatPercent(low)} to ${formatPercent(high)}`}</span>}
                <Bar share={share} interval={interval} mark={even} />
              </td>
              {score && (
                <td>
                  {formatMean(score).mean}
                  <p class="muted small">{formatMean(score).interval}</p>
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

/** Shows how each bot did when the seats were rotated. */
export function ByBot({ performances = {} }: { performances?: Record<string, LaboratoryPerformance> }) {
  const rows = Object.entries(performances).map(([name, performance]) => ({ name, ...figuresOf(performance) }));
  return <PerformanceTable of="Bot" rows={rows} />;
}
