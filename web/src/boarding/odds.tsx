import type { BoardingFight, BoardingHull, BoardingRaid } from "../api/types.gen";
import { Bar } from "../ui/bar";
import { formatCount, formatFixed, formatPercent } from "../ui/format";
import { Card, ScrollArea } from "../ui/layout";

/** Selects a raid's odds for one assumption: that the defenders die on deck 1, or that they survive. */
export function selectOdds(raid: BoardingRaid, defendersFall: boolean) {
  const fall = defendersFall ? raid.decks_if_defenders_fall : undefined;
  const decks = fall ?? raid.decks;
  return {
    raid,
    decks,
    bridge: decks.at(-1) as BoardingFight, // every ship has a deck
    survivors: (fall && raid.survivors_if_defenders_fall) ?? raid.survivors,
    intervals: fall ? raid.intervals_if_defenders_fall : raid.intervals,
  };
}

type RaidOdds = ReturnType<typeof selectOdds>;

/** Returns the chance that at least one marine survives a fight. */
const chanceOfSurvivor = (fight: BoardingFight) => fight.at_least[1] ?? 0;

/** A compact summary of the raid, small enough to stay visible on a phone. */
export function RaidSummary({ odds: { raid, decks, bridge }, hull }: { odds: RaidOdds; hull?: BoardingHull }) {
  const figures: [string, string][] = [
    [hull ? formatPercent(hull.probability) : "–", "of attempts cut through the hull"],
    [formatPercent(chanceOfSurvivor(bridge)), "of raids then reach the bridge"],
    [formatFixed(bridge.expected_survivors, 1), `of ${raid.squad.length} survive, on average`],
  ];
  return (
    <>
      <ul class="key-figures">
        {figures.map(([figure, meaning]) => (
          <li key={meaning}>
            <b>{figure}</b> {meaning}
          </li>
        ))}
      </ul>
      <div class="deck-bars" aria-hidden="true">
        {decks.map((deck, i) => (
          <div key={i}>
            <Bar share={deck.expected_survivors / raid.squad.length} />
            {decks.length <= 6 && (
              <span>
                <span class="muted">
                  D<span class="wide-only">eck </span>
                  {i + 1}
                </span>{" "}
                {formatFixed(deck.expected_survivors, 1)}
              </span>
            )}
          </div>
        ))}
      </div>
    </>
  );
}

export function Decks({ odds: { raid, decks }, hull }: { odds: RaidOdds; hull?: BoardingHull }) {
  return (
    <Card title="Deck by deck">
      <ol class="decks">
        <li>
          <h3>Hull</h3>
          <p class="muted">{hull && `attack ${formatFixed(hull.attack)}, defence ${formatFixed(hull.defence)}`}</p>
          <p class="odds">
            {hull && (
              <>
                <b>{formatPercent(hull.probability)}</b> of attempts get in
              </>
            )}
          </p>
          <MarineIcons chances={raid.squad.map(() => 1)} />
          <p class="alive">
            <b>{raid.squad.length}</b> board
          </p>
        </li>
        {decks.map((deck, i) => (
          <li key={i}>
            <h3>Deck {i + 1}</h3>
            <p class="muted">
              {i === 0 && `attack ${formatFixed(raid.attack)}, `}defence {formatFixed(deck.defence)}
            </p>
            <p class="odds">
              <b>{formatPercent(chanceOfSurvivor(deck))}</b> get past
            </p>
            <MarineIcons chances={deck.at_least.slice(1)} />
            <p class="alive">
              <b>{formatFixed(deck.expected_survivors, 1)}</b> alive
            </p>
          </li>
        ))}
      </ol>
      <p class="muted small">
        The nth marine icon is filled to show the chance that at least n marines are alive after that deck. The odds for
        the decks assume that the squad has cut through the hull.
      </p>
    </Card>
  );
}

const marineIcon =
  "M5 0a2.6 2.6 0 010 5.2A2.6 2.6 0 015 0M2.5 6h5Q9 6 9 7.5V13H7.6V20H5.5V14h-1v6H2.4V13H1V7.5Q1 6 2.5 6";

/** A row of marine icons, each filled from the bottom in proportion to its chance. */
function MarineIcons({ chances }: { chances: number[] }) {
  return (
    <svg
      class="marines"
      viewBox={`0 0 ${10 * Math.max(chances.length, 14)} 20`}
      preserveAspectRatio="xMinYMid"
      aria-hidden="true"
    >
      {chances.map((chance, i) => (
        <g key={i} transform={`translate(${10 * i})`}>
          <path d={marineIcon} />
          <path
            d={marineIcon}
            class="living"
            style={{ clipPath: `inset(${formatFixed(100 * (1 - chance), 1)}% 0 0) fill-box` }}
          />
        </g>
      ))}
    </svg>
  );
}

export function SurvivorTable({ odds: { raid, survivors, bridge, intervals } }: { odds: RaidOdds }) {
  const maxChance = Math.max(...survivors);
  const shown = survivors.flatMap((chance, alive) => (chance >= 0.0005 ? [alive] : []));
  const [low = 0, high = 0] = intervals?.expected_survivors ?? [];
  return (
    <Card title="Alive at the bridge">
      <ScrollArea label="Chances of each number of survivors">
        <table class="bridge">
          <thead>
            <tr>
              <th scope="col">Alive</th>
              <th scope="col" colSpan={2}>
                Chance
              </th>
              <th scope="col">Or more</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((alive) => (
              <tr key={alive}>
                <th scope="row">{alive}</th>
                <td>
                  <Bar share={(survivors[alive] ?? 0) / maxChance} colour={alive === 0 ? "--series-5" : undefined} />
                </td>
                <td title={intervals?.survivors[alive]?.map((end) => formatPercent(end, 2)).join(" to ")}>
                  {formatPercent(survivors[alive] ?? 0)}
                </td>
                <td>{formatPercent(bridge.at_least[alive] ?? 0)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
      <p class="muted small">
        {raid.sampled
          ? `This squad is too large to solve, so ${formatCount(raid.sampled.runs, "raid")} were sampled. ` +
            `The 95% interval of the average is ${formatFixed(low, 2)} to ${formatFixed(high, 2)}.`
          : "These odds are exact; any under 0.05% are left out."}{" "}
        To capture the ship, the squad must also win the last fight and hack the core, and the hull must hold. Those
        rules are only partly known. All the rules come from players' analyses, and were not checked against the running
        game.
      </p>
    </Card>
  );
}
