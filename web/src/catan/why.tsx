import type { CatanboardsScoredBoard } from "../api/types.gen";
import { Bar } from "../ui/bar";
import { fixed, percent } from "../ui/format";
import { Card } from "../ui/layout";
import { Corners, Draft, Resources } from "./reasons";

interface Props {
  board: CatanboardsScoredBoard;
}

const measures = [
  ["variance", "Corners", "How alike the places to settle are in worth."],
  ["balance", "Spread", "How well mixed the tiles and harbours are."],
  ["draft_gap", "Seats", "How equal the players' openings are."],
] as const;

export function verdictOn({ standings }: CatanboardsScoredBoard): string {
  const behind = measures.filter(([key]) => standings[key].fairer_than < 0.5).map(([, name]) => name.toLowerCase());
  if (measures.every(([key]) => standings[key].fairer_than >= 0.99)) return "Among the fairest 1% of boards";
  if (behind.length === 0) return "Fairer than most shuffled boards";
  return `Less fair than most shuffled boards${behind.length < measures.length ? ` on ${behind.join(" and ")}` : ""}`;
}

/** No sample can show 0% or 100%. */
const sampled = (share: number) => (share < 0.001 ? "under 0.1%" : `${fixed(Math.min(100 * share, 99.9), 1)}%`);

/** Says how fair a board is, and why. */
export function Why({ board, stale }: Props & { stale: boolean }) {
  return (
    <>
      <Card class={`standing ${stale ? "stale" : ""}`}>
        <h2 class="verdict">{verdictOn(board)}</h2>
        <Standings board={board} />
        <p class="print-only small">
          For {board.seats.length} players. Share code: <code>{board.code}</code>
        </p>
      </Card>
      <div class="reasons">
        <Draft board={board} />
        <Corners board={board} />
        <Resources board={board} />
      </div>
    </>
  );
}

function Standings({ board }: Props) {
  const broken = board.broken_rules.map((rule) => `“${rule}”`).join(" and ");
  return (
    <>
      <dl class="measures">
        {measures.map(([key, name, meaning]) => {
          const { fairer_than, interval } = board.standings[key];
          return (
            <div key={key}>
              <dt>{name}</dt>
              <dd class="figure" title={`95% interval: ${interval.map((end) => percent(end, 2)).join(" to ")}`}>
                fairer than <b>{sampled(fairer_than)}</b>
              </dd>
              <dd>
                <Bar share={fairer_than} tone={fairer_than < 0.5 ? "--series-3" : undefined} />
              </dd>
              <dd class="quiet small">{meaning}</dd>
            </div>
          );
        })}
      </dl>
      <p class="quiet small">
        {broken ? `Of the usual house rules, it breaks ${broken}.` : "It keeps the usual house rules."} Each figure is a share of
        shuffled boards. All three measures are proxies: none has been shown to equalise wins.
      </p>
    </>
  );
}
