import type { X3Fight, X3Hull, X3Raid } from "../api/types.gen";
import { Bar } from "../ui/bar";
import { count, fixed, percent } from "../ui/format";
import { Card } from "../ui/layout";

/** How a raid goes under one guess at what becomes of the ship's own marines. */
export function outlookOf(raid: X3Raid, defendersFall: boolean) {
  const fall = defendersFall ? raid.decks_if_defenders_fall : undefined;
  const decks = fall ?? raid.decks;
  return {
    raid,
    decks,
    bridge: decks.at(-1) as X3Fight, // every ship has a deck
    survivors: (fall && raid.survivors_if_defenders_fall) ?? raid.survivors,
    intervals: fall ? raid.intervals_if_defenders_fall : raid.intervals,
  };
}

type Outlook = ReturnType<typeof outlookOf>;

const anyone = (fight: X3Fight) => fight.at_least[1] ?? 0;

/** The whole raid in the height of a thumb. */
export function Glance({ outlook: { raid, decks, bridge }, hull }: { outlook: Outlook; hull?: X3Hull }) {
  const figures: [string, string][] = [
    [hull ? percent(hull.probability) : "–", "of tries cut through the hull"],
    [percent(anyone(bridge)), "of raids then reach the bridge"],
    [fixed(bridge.expected_survivors, 1), `of ${raid.squad.length} survive, on average`],
  ];
  return (
    <>
      <ul class="figures">
        {figures.map(([figure, meaning]) => (
          <li key={meaning}>
            <b>{figure}</b> {meaning}
          </li>
        ))}
      </ul>
      <div class="strip" aria-hidden="true">
        {decks.map((deck, i) => (
          <div key={i}>
            <Bar share={deck.expected_survivors / raid.squad.length} />
            {decks.length <= 6 && (
              <span>
                <span class="quiet">
                  D<span class="wide">eck </span>
                  {i + 1}
                </span>{" "}
                {fixed(deck.expected_survivors, 1)}
              </span>
            )}
          </div>
        ))}
      </div>
    </>
  );
}

export function Decks({ outlook: { raid, decks }, hull }: { outlook: Outlook; hull?: X3Hull }) {
  return (
    <Card title="Deck by deck">
      <ol class="decks">
        <li>
          <h3>Hull</h3>
          <p class="quiet">{hull && `attack ${fixed(hull.attack)}, defence ${fixed(hull.defence)}`}</p>
          <p class="odds">
            {hull && (
              <>
                <b>{percent(hull.probability)}</b> of tries get in
              </>
            )}
          </p>
          <Marines chances={raid.squad.map(() => 1)} />
          <p class="alive">
            <b>{raid.squad.length}</b> board
          </p>
        </li>
        {decks.map((deck, i) => (
          <li key={i}>
            <h3>Deck {i + 1}</h3>
            <p class="quiet">
              {i === 0 && `attack ${fixed(raid.attack)}, `}defence {fixed(deck.defence)}
            </p>
            <p class="odds">
              <b>{percent(anyone(deck))}</b> get past
            </p>
            <Marines chances={deck.at_least.slice(1)} />
            <p class="alive">
              <b>{fixed(deck.expected_survivors, 1)}</b> alive
            </p>
          </li>
        ))}
      </ol>
      <p class="quiet small">
        Each figure is filled to the chance that at least that many are alive after the deck. The decks' odds are those of a squad
        that has got in.
      </p>
    </Card>
  );
}

const marine = "M5 0a2.6 2.6 0 010 5.2A2.6 2.6 0 015 0M2.5 6h5Q9 6 9 7.5V13H7.6V20H5.5V14h-1v6H2.4V13H1V7.5Q1 6 2.5 6";

/** A row of figures, each filled from the feet up to its chance. */
function Marines({ chances }: { chances: number[] }) {
  return (
    <svg
      class="marines"
      viewBox={`0 0 ${10 * Math.max(chances.length, 14)} 20`}
      preserveAspectRatio="xMinYMid"
      aria-hidden="true"
    >
      {chances.map((chance, i) => (
        <g key={i} transform={`translate(${10 * i})`}>
          <path d={marine} />
          <path d={marine} class="living" style={{ clipPath: `inset(${fixed(100 * (1 - chance), 1)}% 0 0) fill-box` }} />
        </g>
      ))}
    </svg>
  );
}

export function Bridge({ outlook: { raid, survivors, bridge, intervals } }: { outlook: Outlook }) {
  const most = Math.max(...survivors);
  const shown = survivors.flatMap((chance, alive) => (chance >= 0.0005 ? [alive] : []));
  const [low = 0, high = 0] = intervals?.expected_survivors ?? [];
  return (
    <Card title="Alive at the bridge">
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
                <Bar share={(survivors[alive] ?? 0) / most} tone={alive === 0 ? "--series-5" : undefined} />
              </td>
              <td title={intervals?.survivors[alive]?.map((end) => percent(end, 2)).join(" to ")}>
                {percent(survivors[alive] ?? 0)}
              </td>
              <td>{percent(bridge.at_least[alive] ?? 0)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet small">
        {raid.sampled
          ? `This squad is too large to solve, so ${count(raid.sampled.runs, "raid")} were sampled. The 95% interval of the average is ${fixed(low, 2)} to ${fixed(high, 2)}.`
          : "These odds are exact; any under 0.05% are left out."}{" "}
        Taking the ship needs more: the last fight, hacking the core, and a hull that holds. Those rules are known only in part.
        All come from players' analyses, and were not checked against the running game.
      </p>
    </Card>
  );
}
