import type { ComponentChildren } from "preact";
import type { CatanboardsScoredBoard, CatanCorner } from "../api/types.gen";
import { Bar } from "../ui/bar";
import { capital, fixed, percent } from "../ui/format";
import { Card } from "../ui/layout";
import { Badge } from "./emblem";
import { moveTo, placeOf } from "./geometry";
import { Island } from "./island";

interface Props {
  board: CatanboardsScoredBoard;
}

const shareOf = (worth: number, best: number) => `${fixed((100 * worth) / best, 1)}%`;

export function Draft({ board }: Props) {
  const totals = board.seats.map((seat) => seat.total);
  return (
    <Card title="The opening draft" class="draft">
      <p class="small">
        If each seat takes the best free corner, in snake order, the best and the worst seat are <b>{percent(board.draft_gap)}</b>{" "}
        apart.
      </p>
      <Sketch board={board} label="Where each seat settles">
        {board.seats.flatMap((seat, i) =>
          seat.picks.map((pick) => <Marker key={moveTo(pick.at)} corner={pick} text={String(i + 1)} />),
        )}
      </Sketch>
      <table>
        <Head names={["Seat", "Settles on", "Pips", "Worth"]} />
        <tbody>
          {board.seats.map((seat, i) => (
            <tr key={i}>
              <th scope="row" class="text">
                {i + 1}
              </th>
              <td class="text">
                {seat.picks.map((pick) => (
                  <Touches key={moveTo(pick.at)} board={board} corner={pick} />
                ))}
              </td>
              <td>{seat.picks.reduce((pips, pick) => pips + pick.pips, 0)}</td>
              <td>{shareOf(seat.total, Math.max(...totals))}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

export function Corners({ board }: Props) {
  const { best_corner: best, worst_corner: worst } = board;
  const others = board.corners.filter((corner) => moveTo(corner.at) !== moveTo(best.at)).toSorted((a, b) => b.total - a.total);
  const ranked = [best, ...others.slice(0, 4)].map((corner, i) => ({ corner, mark: "ABCDE".charAt(i) }));
  return (
    <Card title="The best corners" class="corners">
      <p class="small">
        A corner's worth counts its tiles, and the corners two roads away. A larger dot is worth more, and × is the worst.
      </p>
      <Sketch board={board} label="The worth of each corner">
        {others.map(({ at, total }) => (
          <circle key={moveTo(at)} class="worth" transform={moveTo(placeOf(at))} r={4 + (20 * total) / best.total} />
        ))}
        {[{ corner: worst, mark: "×" }, ...ranked].map(({ corner, mark }) => (
          <Marker key={mark} corner={corner} text={mark} />
        ))}
      </Sketch>
      <table>
        <Head names={["Mark", "Touches", "Pips", "Worth"]} />
        <tbody>
          {[...ranked, { corner: worst, mark: "×" }].map(({ corner, mark }) => (
            <tr key={mark}>
              <th scope="row" class="text">
                {mark}
              </th>
              <td class="text">
                <Touches board={board} corner={corner} />
              </td>
              <td>{corner.pips}</td>
              <td>{shareOf(corner.total, best.total)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

export function Resources({ board }: Props) {
  const most = 1.1 * Math.max(...board.resources.flatMap((supply) => [supply.pips, supply.fair_pips]));
  const scarcest = board.resources.find((supply) => supply.resource === board.starved);
  return (
    <Card title="The resources" class="supplies">
      {scarcest && (
        <p class="small">
          The scarcest is {scarcest.resource}, with <b>{percent(Math.min(scarcest.pips / scarcest.fair_pips, 1), 0)}</b> of its
          fair share. A pip is one roll in 36, and a fair share goes by the number of tiles.
        </p>
      )}
      <table>
        <Head names={["Resource", "Against its share", "Pips", "Fair"]} />
        <tbody>
          {board.resources.map(({ resource, pips, fair_pips }) => (
            <tr key={resource} data-resource={resource}>
              <th scope="row" class="text">
                <Badge resource={resource} /> {capital(resource)}
              </th>
              <td>
                <Bar share={pips / most} mark={fair_pips / most} tone="--terrain" />
              </td>
              <td>{pips}</td>
              <td>{fixed(fair_pips, 1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function Head({ names }: { names: string[] }) {
  return (
    <thead>
      <tr>
        {names.map((name, i) => (
          <th key={name} scope="col" class={i < 2 ? "text" : undefined}>
            {name}
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** A small, pale copy of the board to mark, as the large one may be out of sight. */
function Sketch({ board, label, children }: Props & { label: string; children: ComponentChildren }) {
  return (
    <div class="sketch">
      <Island hexes={board.hexes} harbours={[]} label={label}>
        {children}
      </Island>
    </div>
  );
}

function Marker({ corner, text }: { corner: CatanCorner; text: string }) {
  return (
    <g class="marker" transform={moveTo(placeOf(corner.at))}>
      <circle r="38" />
      <text y="18">{text}</text>
    </g>
  );
}

function Touches({ board, corner }: Props & { corner: CatanCorner }) {
  return (
    <span class="touches">
      {corner.hexes
        .flatMap((hex) => board.hexes[hex - 1] ?? [])
        .map(({ at, resource, number }) => (
          <span key={moveTo(at)}>
            <Badge resource={resource} />
            <span class="unseen">{resource} </span>
            {number}
          </span>
        ))}
    </span>
  );
}
