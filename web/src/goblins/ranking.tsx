import { useEffect, useRef } from "preact/hooks";
import type { GoblinwarsTournament } from "../api/types.gen";
import { capital, fixed, percent } from "../ui/format";
import { clamp } from "../ui/grid";
import { Scroller } from "../ui/layout";
import type { Change } from "./inputs";
import { Strategy, span, Tribe, Whisker } from "./tribe";

export interface Choosing {
  chosen: string;
  change: Change;
  reveal: (part: string) => void;
}

/** The table of standings. The chosen tribe's row opens on the rest of its numbers. */
export function Ranking({ result, chosen, change, reveal }: Choosing & { result: GoblinwarsTournament }) {
  const { standings, worlds } = result;
  const tribes = new Map(result.tribes.map((tribe) => [tribe.name, tribe]));
  const most = Math.max(1, ...standings.flatMap((standing) => standing.interval));
  const table = useRef<HTMLTableElement>(null);
  // The page itself must stay put, as a tribe may be picked on the map.
  useEffect(() => {
    const [row, box] = [table.current?.querySelector<HTMLElement>(".chosen"), table.current?.parentElement];
    if (row && box) box.scrollTop = clamp(box.scrollTop, row.offsetTop + row.offsetHeight - box.clientHeight, row.offsetTop - 32);
  }, [chosen, result]);
  return (
    <Scroller label="Standings of every tribe">
      <table ref={table}>
        <thead>
          <tr>
            <th>Rank</th>
            <th class="text">Tribe</th>
            <th class="text parts">By world</th>
            <th>Total</th>
            <th class="wide">95% interval</th>
            <th class="wide">First</th>
            <th class="wide">Ranks</th>
          </tr>
        </thead>
        {standings.map((standing, place) => {
          const { name, rank, total, interval, tied_with_next: tied } = standing;
          const [tribe, isChosen] = [tribes.get(name), name === chosen];
          const ranks = [...new Set(standing.rank_range)].join(" to ");
          const first = percent(clamp(standing.chance_first, 0.001, 0.999), 0); // it is sampled, so never certain
          const ties = `${tied ? "tied-down" : ""} ${standings[place - 1]?.tied_with_next ? "tied-up" : ""}`;
          return (
            <tbody key={name} class={isChosen ? "chosen" : undefined}>
              <tr class="standing">
                <td class={`rank ${ties}`}>
                  {rank}
                  {tied && <span class="unseen">, perhaps by luck</span>}
                </td>
                <th scope="row" class="text">
                  <button
                    type="button"
                    class="pick"
                    aria-expanded={isChosen}
                    onClick={() => change({ tribe: isChosen ? "" : name })}
                  >
                    <Tribe name={name} colour={tribe?.colour} />
                  </button>
                </th>
                <td class="parts">
                  <div class="bar" title={worlds.map((world) => `${world} ${fixed(standing.worlds[world] ?? 0, 1)}`).join(", ")}>
                    {worlds.map((world) => (
                      <i key={world} class={world} style={{ width: `${(100 * (standing.worlds[world] ?? 0)) / most}%` }} />
                    ))}
                    <Whisker interval={interval} to={most} />
                  </div>
                </td>
                <td class="total">{fixed(total, 1)}</td>
                <td class="wide quiet">{span(interval)}</td>
                <td class="wide">{first}</td>
                <td class="wide">{ranks}</td>
              </tr>
              {isChosen && tribe && (
                <tr>
                  <td colSpan={7} class="text dossier">
                    <div class="stack">
                      <dl class="facts">
                        {tribe.player && <Fact name="Player" value={tribe.player} />}
                        {worlds.map((world) => (
                          <Fact key={world} name={`${capital(world)} world`} value={fixed(standing.worlds[world] ?? 0, 1)} />
                        ))}
                        <Fact narrow name="95% interval" value={span(interval)} />
                        <Fact narrow name="First" value={first} />
                        <Fact narrow name="Ranks" value={ranks} />
                      </dl>
                      <Strategy entry={tribe} />
                      <div class="row">
                        <button type="button" onClick={() => reveal("games")}>
                          See it on the map
                        </button>
                        <button type="button" onClick={() => reveal("advice")}>
                          Go to its advice
                        </button>
                      </div>
                    </div>
                  </td>
                </tr>
              )}
            </tbody>
          );
        })}
      </table>
    </Scroller>
  );
}

function Fact({ name, value, narrow }: { name: string; value: string; narrow?: boolean }) {
  return (
    <div class={narrow ? "narrow" : undefined}>
      <dt>{name}</dt>
      <dd>{value}</dd>
    </div>
  );
}
