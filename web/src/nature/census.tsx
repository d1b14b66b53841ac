import type { LiveScore, MapHistory, MapSummary } from "../api/types.gen";
import { count, fixed, percent } from "../ui/format";
import { Card, Stat } from "../ui/layout";
import { Plot } from "../ui/plot";
import { nameOf, Swatch } from "./swatch";

/** Goes to the nearest bug of a lineage or of a player. */
export type Seek = (whose: { lineage: string } | { player: string }) => void;

/** A map's censuses up to now. The first fiftieth is left out, as the first trees would dwarf all that follows. */
export function censusesOf(history: MapHistory | undefined, map: MapSummary, tick: number) {
  const past = history?.censuses.filter((census) => census.tick < tick && census.tick >= tick / 50) ?? [];
  return [...past, { ...map, tick }];
}

type Censuses = ReturnType<typeof censusesOf>;

const whole = (n: number) => (n % 1 ? "" : fixed(n));
const short = (n: number) => (n >= 1e6 ? `${+(n / 1e6).toFixed(2)}M` : n >= 1e4 ? `${+(n / 1e3).toFixed(1)}k` : whole(n));

function Chart({
  label,
  censuses,
  of,
}: {
  label: string;
  censuses: Censuses;
  of: [key: "bugs" | "trees" | "lineages", colour: string][];
}) {
  if (censuses.length < 2) return null;
  const series = of.map(([name, colour]) => ({ name, colour, values: censuses.map((census) => census[name]) }));
  const x = censuses.map((census) => census.tick);
  return <Plot label={label} xName="tick" x={x} series={series} formatX={short} formatY={whole} height={150} fromZero />;
}

export function Population({ map, censuses, busy }: { map: MapSummary; censuses: Censuses; busy: boolean }) {
  return (
    <Card title="Population" class="population" busy={busy}>
      <div class="stats">
        <Stat label="Bugs" value={fixed(map.bugs)} />
        <Stat label="Trees" value={fixed(map.trees)} />
        <Stat label="Lineages" value={fixed(map.lineages)} />
      </div>
      <Chart
        label={`Bugs and trees on ${map.name}, by tick`}
        censuses={censuses}
        of={[
          ["bugs", "--series-3"],
          ["trees", "--series-1"],
        ]}
      />
      {map.extinctions > 0 && <p class="quiet small">The bugs here have died out {count(map.extinctions, "time")}.</p>}
    </Card>
  );
}

export function Lineages({ map, censuses, seek }: { map: MapSummary; censuses: Censuses; seek: Seek }) {
  return (
    <Card title="Lineages" class="lineages">
      <Chart label={`Living lineages on ${map.name}, by tick`} censuses={censuses} of={[["lineages", "--series-4"]]} />
      {map.largest.length === 0 ? (
        <p class="quiet small">No bug lives here. Release some.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th class="text">The largest</th>
              <th>Bugs</th>
              <th>Share</th>
            </tr>
          </thead>
          <tbody>
            {map.largest.map(({ lineage, bugs }) => (
              <tr key={lineage.id}>
                <td class="text">
                  <button type="button" class="seek" title="Go to one of them" onClick={() => seek({ lineage: lineage.id })}>
                    <Swatch colour={lineage.colour} />
                    <span class="name">{nameOf(lineage)}</span>
                  </button>
                </td>
                <td>{fixed(bugs)}</td>
                <td>{percent(bugs / map.bugs)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}

const playersShown = 10;

export function Scoreboard({ scores, me, seek }: { scores: LiveScore[]; me: string; seek: Seek }) {
  const rows = scores.map((score) => ({ ...score, rank: 1 + scores.findIndex(({ bugs }) => bugs === score.bugs) }));
  return (
    <Card title="Scoreboard" class="scoreboard">
      {scores.length === 0 ? (
        <p class="quiet small">No player has living bugs. Release some: each living descendant is a point.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th class="text rank">Rank</th>
              <th class="text">Player</th>
              <th>Living bugs</th>
            </tr>
          </thead>
          <tbody>
            {rows
              .filter(({ player }, i) => i < playersShown || player === me)
              .map(({ player, bugs, rank }) => (
                <tr key={player} class={player === me ? "mine" : undefined}>
                  <td class="text">{rank}</td>
                  <td class="text">
                    <button type="button" class="seek" title="Go to one of their bugs" onClick={() => seek({ player })}>
                      <span class="name">{player}</span>
                    </button>
                  </td>
                  <td>{fixed(bugs)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}
