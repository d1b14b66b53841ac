import { useState } from "preact/hooks";
import { formatFixed } from "../ui/format";
import { ScrollArea } from "../ui/layout";
import type { Frame, Replay } from "./replay";
import { TribeName } from "./tribe";

interface Props {
  replay: Replay;
  frame: Frame;
  selected: number;
  select: (tribe: number) => void;
}

/** The number of rows shown at first. Redrawing more for every week would slow playback. */
const initialRows = 25;

const wholeNumber = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** A table of each tribe's figures in one week, with the leader first. */
export function WeekTable({ replay, frame, selected, select }: Props) {
  const [all, setAll] = useState(false);
  const ranked = frame.tribes
    .map((tribe, index) => ({ ...tribe, index }))
    .sort((a, b) => b.score - a.score || b.population - a.population);
  const rows = ranked.filter((tribe, place) => all || place < initialRows || tribe.index === selected);
  return (
    <div class="week-table">
      <ScrollArea label="Tribes in this week">
        <table>
          <thead>
            <tr>
              <th class="align-left">Week {formatFixed(frame.week)}</th>
              <th>Score</th>
              <th>Population</th>
              <th>Cells</th>
              <th>Civil</th>
              <th>Military</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((tribe) => (
              <tr
                key={tribe.index}
                class={`${tribe.index === selected ? "selected" : ""} ${tribe.cells === 0 ? "muted eliminated" : ""}`}
              >
                <th scope="row" class="align-left">
                  <button
                    type="button"
                    class="tribe-button"
                    aria-pressed={tribe.index === selected}
                    onClick={() => select(tribe.index === selected ? -1 : tribe.index)}
                  >
                    <TribeName name={tribe.name} colour={replay.tribes[tribe.index]?.colour} />
                  </button>
                </th>
                <td class="total">{tribe.score.toFixed(1)}</td>
                <td>{wholeNumber.format(tribe.population)}</td>
                <td>{wholeNumber.format(tribe.cells)}</td>
                <td>
                  {wholeNumber.format(tribe.civil_points)} <small>L{tribe.civil_level}</small>
                </td>
                <td>
                  {wholeNumber.format(tribe.military_points)} <small>L{tribe.military_level}</small>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {ranked.length > initialRows && (
          <button type="button" onClick={() => setAll(!all)}>
            {all ? `Show the first ${initialRows}` : `Show all ${formatFixed(ranked.length)}`}
          </button>
        )}
      </ScrollArea>
      <p class="muted small">
        This world's goal is {replay.goal}, and the best scores 100. The Civil and Military columns show research points
        and the level reached.
      </p>
    </div>
  );
}
