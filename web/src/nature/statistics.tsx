import type { WorldMapHistory, WorldMapSummary, WorldScore } from "../api/types.gen";
import { formatCount, formatFixed, formatPercent } from "../ui/format";
import { Card, Stat } from "../ui/layout";
import { Plot } from "../ui/plot";
import { LineageSwatch, lineageName } from "./lineage";

/** Moves the camera to the nearest bug of a lineage or a player. */
export type FindBug = (owner: { lineage: string } | { player: string }) => void;

/**
 * Returns a map's population counts up to now. The first 2% of the ticks is left out, because the initial number of
 * trees would flatten the rest of the chart.
 */
export function censusesOf(history: WorldMapHistory | undefined, map: WorldMapSummary, tick: number) {
  const past = history?.censuses.filter((census) => census.tick < tick && census.tick >= tick / 50) ?? [];
  return [...past, { ...map, tick }];
}

type Censuses = ReturnType<typeof censusesOf>;

/** Formats an axis label. Fractions get no label, because these are counts. */
const formatWhole = (n: number) => (n % 1 ? "" : formatFixed(n));

function formatCompact(n: number): string {
  if (n >= 1e6) return `${Number((n / 1e6).toFixed(2))}M`;
  if (n >= 1e4) return `${Number((n / 1e3).toFixed(1))}k`;
  return formatWhole(n);
}

interface ChartProps {
  label: string;
  censuses: Censuses;
  of: [key: "bugs" | "trees" | "lineages", colour: string][];
}

function Chart({ label, censuses, of }: ChartProps) {
  if (censuses.length < 2) return null;
  const series = of.map(([name, colour]) => ({ name, colour, values: censuses.map((census) => census[name]) }));
  const x = censuses.map((census) => census.tick);
  return (
    <Plot
      label={label}
      xName="tick"
      x={x}
      series={series}
      formatX={formatCompact}
      formatY={formatWhole}
      height={150}
      fromZero
    />
  );
}

export function Population({ map, censuses, busy }: { map: WorldMapSummary; censuses: Censuses; busy: boolean }) {
  return (
    <Card title="Population" class="population" busy={busy}>
      <div class="stats">
        <Stat label="Bugs" value={formatFixed(map.bugs)} />
        <Stat label="Trees" value={formatFixed(map.trees)} />
        <Stat label="Lineages" value={formatFixed(map.lineages)} />
      </div>
      <Chart
        label={`Bugs and trees on ${map.name}, by tick`}
        censuses={censuses}
        of={[
          ["bugs", "--series-3"],
          ["trees", "--series-1"],
        ]}
      />
      {map.extinctions > 0 && (
        <p class="muted small">The bugs here have died out {formatCount(map.extinctions, "time")}.</p>
      )}
    </Card>
  );
}

export function Lineages({ map, censuses, findBug }: { map: WorldMapSummary; censuses: Censuses; findBug: FindBug }) {
  return (
    <Card title="Lineages" class="lineages">
      <Chart label={`Living lineages on ${map.name}, by tick`} censuses={censuses} of={[["lineages", "--series-4"]]} />
      {map.largest.length === 0 ? (
        <p class="muted small">There are no bugs on this map. Use the Release tool to add some.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th class="align-left">Largest lineages</th>
              <th>Bugs</th>
              <th>Share</th>
            </tr>
          </thead>
          <tbody>
            {map.largest.map(({ lineage, bugs }) => (
              <tr key={lineage.id}>
                <td class="align-left">
                  <button
                    type="button"
                    class="find-bug"
                    title="Go to one of them"
                    onClick={() => findBug({ lineage: lineage.id })}
                  >
                    <LineageSwatch colour={lineage.colour} />
                    <span class="name">{lineageName(lineage)}</span>
                  </button>
                </td>
                <td>{formatFixed(bugs)}</td>
                <td>{formatPercent(bugs / map.bugs)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}

const maxPlayersShown = 10;

export function Scoreboard({ scores, me, findBug }: { scores: WorldScore[]; me: string; findBug: FindBug }) {
  const rows = scores.map((score) => ({ ...score, rank: 1 + scores.findIndex(({ bugs }) => bugs === score.bugs) }));
  return (
    <Card title="Scoreboard" class="scoreboard">
      {scores.length === 0 ? (
        <p class="muted small">No player has living bugs. Release some: each living descendant scores a point.</p>
      ) : (
        <table>
          <thead>
            <tr>
              <th class="align-left rank">Rank</th>
              <th class="align-left">Player</th>
              <th>Living bugs</th>
            </tr>
          </thead>
          <tbody>
            {rows
              .filter(({ player }, i) => i < maxPlayersShown || player === me)
              .map(({ player, bugs, rank }) => (
                <tr key={player} class={player === me ? "own-row" : undefined}>
                  <td class="align-left">{rank}</td>
                  <td class="align-left">
                    <button
                      type="button"
                      class="find-bug"
                      title="Go to one of their bugs"
                      onClick={() => findBug({ player })}
                    >
                      <span class="name">{player}</span>
                    </button>
                  </td>
                  <td>{formatFixed(bugs)}</td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}
