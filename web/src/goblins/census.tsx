import { useState } from "preact/hooks";
import { fixed } from "../ui/format";
import { Scroller } from "../ui/layout";
import type { Film, Frame } from "./film";
import { Tribe } from "./tribe";

interface Props {
  film: Film;
  frame: Frame;
  chosen: number;
  choose: (tribe: number) => void;
}

/** More rows than these, redrawn for every week, would slow the playing. */
const leaders = 25;

const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** How each tribe stands in one week, the leader first. */
export function Census({ film, frame, chosen, choose }: Props) {
  const [all, setAll] = useState(false);
  const ranked = frame.tribes
    .map((tribe, index) => ({ ...tribe, index }))
    .sort((a, b) => b.score - a.score || b.population - a.population);
  const rows = ranked.filter((tribe, place) => all || place < leaders || tribe.index === chosen);
  return (
    <div class="census">
      <Scroller label="Tribes in this week">
        <table>
          <thead>
            <tr>
              <th class="text">Week {fixed(frame.week)}</th>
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
                class={`${tribe.index === chosen ? "chosen" : ""} ${tribe.cells === 0 ? "quiet fallen" : ""}`}
              >
                <th scope="row" class="text">
                  <button
                    type="button"
                    class="pick"
                    aria-pressed={tribe.index === chosen}
                    onClick={() => choose(tribe.index === chosen ? -1 : tribe.index)}
                  >
                    <Tribe name={tribe.name} colour={film.tribes[tribe.index]?.colour} />
                  </button>
                </th>
                <td class="total">{tribe.score.toFixed(1)}</td>
                <td>{whole.format(tribe.population)}</td>
                <td>{whole.format(tribe.cells)}</td>
                <td>
                  {whole.format(tribe.civil_points)} <small>L{tribe.civil_level}</small>
                </td>
                <td>
                  {whole.format(tribe.military_points)} <small>L{tribe.military_level}</small>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        {ranked.length > leaders && (
          <button type="button" onClick={() => setAll(!all)}>
            {all ? `Show the first ${leaders}` : `Show all ${fixed(ranked.length)}`}
          </button>
        )}
      </Scroller>
      <p class="quiet small">
        This world's goal is {film.goal}, and the best scores 100. Civil and military are points, with their level.
      </p>
    </div>
  );
}
