import { brief } from "../ui/format";
import type { Spread } from "./distribution";

interface FigureRow extends Spread {
  colour?: string;
  mean?: string;
  deviation: number;
  quartiles: number[];
}

/** What sums up each distribution. */
export function Figures({ of, rows }: { of: string; rows: FigureRow[] }) {
  return (
    <table class="lab-figures">
      <thead>
        <tr>
          <th scope="col" class="text">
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
            <th scope="row" class="text">
              {colour && <span class="swatch" style={{ background: `var(${colour})` }} />} <code>{name}</code>
            </th>
            {mean && (
              <td data-name="Mean">
                <strong>{mean}</strong>
              </td>
            )}
            <td data-name="Deviation">{brief(deviation, 3)}</td>
            <td data-name="Quartiles">{quartiles.map((value) => brief(value)).join(" / ")}</td>
            <td data-name="Range">
              {brief(outcomes[0]?.value ?? 0)} to {brief(outcomes.at(-1)?.high ?? outcomes.at(-1)?.value ?? 0)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
