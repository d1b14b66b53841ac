import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../api/client";
import type { GoblinwarsRound, GoblinwarsTournament } from "../api/types.gen";
import { DeedButton } from "../ui/buttons";
import { Choice, Select } from "../ui/fields";
import { capital, fixed } from "../ui/format";
import { clamp } from "../ui/grid";
import { Icon } from "../ui/icon";
import { Card } from "../ui/layout";
import { Status } from "../ui/status";
import { Census } from "./census";
import { Courses } from "./courses";
import { useFilm } from "./film";
import type { Change, Contest, Inputs } from "./inputs";
import { WorldMap } from "./map";

interface Props {
  contest: Contest;
  result: GoblinwarsTournament;
  inputs: Inputs;
  change: Change;
}

/** Weeks from one picture to the next, and the milliseconds between them. */
const paces = { Slow: [1, 100], Steady: [2, 40], Fast: [10, 40] } as const;

export function Game(props: Props) {
  const round = props.result.rounds.find(({ world }) => world === props.inputs.world) ?? props.result.rounds[0];
  return round ? <Viewer {...props} round={round} /> : null;
}

function Viewer({ contest, result, inputs, change, round }: Props & { round: GoblinwarsRound }) {
  const game = {
    entries: contest.entries,
    seed: contest.seed,
    world: round.world,
    game: clamp(Math.round(inputs.game), 1, result.games),
  };
  // A week that is being dragged or played through gets into the address only when it rests.
  const [moving, setMoving] = useState<number>();
  const week = Math.min(moving ?? (inputs.week < 0 ? round.weeks : Math.round(inputs.week)), round.weeks);
  const [playing, setPlaying] = useState(false);
  const [pace, setPace] = useState<keyof typeof paces>("Steady");
  const [step, delay] = paces[pace];
  const { film, frame, has, work } = useFilm(game, week, playing ? step : 0);

  const rest = (week: number) => {
    setPlaying(false);
    setMoving(undefined);
    change({ week: week >= round.weeks ? -1 : Math.max(week, 0) });
  };
  const drag = (week: number) => {
    setPlaying(false);
    setMoving(week);
  };
  const play = () => {
    setMoving(week < round.weeks ? week : 0);
    setPlaying(true);
  };
  const advance = useRef(() => {});
  advance.current = () => {
    const next = Math.min(week + step, round.weeks);
    if (week === round.weeks || work.problem) rest(week);
    else if (has(next)) setMoving(next);
  };
  useEffect(() => {
    const timer = playing ? setInterval(() => advance.current(), delay) : undefined;
    return () => clearInterval(timer);
  }, [playing, delay]);

  const chosen = film?.tribes.findIndex(({ name }) => name === inputs.tribe) ?? -1;
  const choose = (tribe: number) => change({ tribe: film?.tribes[tribe]?.name ?? "" });
  const file = `${game.world}-${String(game.game).padStart(3, "0")}`;
  return (
    <Card
      title="Games"
      class="games"
      busy={work.busy}
      tools={
        <>
          <DeedButton label="Save as GIF" deed={() => download("goblins/watch", game, `${file}.gif`)} />
          <DeedButton label="Game file" deed={() => download("goblins/watch", game, `${file}.json`)} />
        </>
      }
    >
      <div class="picker">
        <Choice
          label="World"
          options={result.worlds.map((world) => [world, capital(world)] as const)}
          value={round.world}
          onChange={(world) => change({ world })}
        />
        <Select
          label="Game"
          options={round.winners.map((winners, i) => [String(i + 1), `No. ${i + 1}: ${outcomeOf(winners, result)}`] as const)}
          value={String(game.game)}
          onChange={(game) => change({ game: Number(game) })}
        />
      </div>
      <Status work={work} />
      {film && frame && (
        <div class={`theatre ${work.fresh ? "" : "stale"}`}>
          <div class="stack">
            <WorldMap key={`${film.width} ${film.height}`} {...{ film, frame, chosen, choose, playing }}>
              <div class="transport">
                <button
                  type="button"
                  class="primary"
                  aria-label={playing ? "Pause" : "Play"}
                  onClick={playing ? () => rest(week) : play}
                >
                  <Icon path={playing ? "M8 5v14M16 5v14" : "M7 4.5v15l12-7.5z"} />
                </button>
                <input
                  type="range"
                  aria-label="Week"
                  max={round.weeks}
                  value={week}
                  onInput={(event) => drag(event.currentTarget.valueAsNumber)}
                  onChange={(event) => rest(event.currentTarget.valueAsNumber)}
                />
                <div class="row">
                  <button type="button" aria-label="A week back" onClick={() => rest(week - 1)}>
                    <Icon path="M14.5 6l-6 6 6 6" />
                  </button>
                  <button type="button" aria-label="A week on" onClick={() => rest(week + 1)}>
                    <Icon path="M9.5 6l6 6-6 6" />
                  </button>
                  <p class="week">
                    <b>Week {fixed(week)}</b> <span class="quiet">of {fixed(round.weeks)}</span>
                  </p>
                  <Choice bare label="Pace" options={["Slow", "Steady", "Fast"]} value={pace} onChange={setPace} />
                </div>
              </div>
            </WorldMap>
          </div>
          <div class="stack">
            <Courses {...{ film, week, chosen, drag, rest }} />
            <Census {...{ film, frame, chosen, choose }} />
          </div>
        </div>
      )}
    </Card>
  );
}

function outcomeOf([first, ...others]: number[], { tribes }: GoblinwarsTournament): string {
  if (first === undefined) return "nobody scored";
  return others.length > 0 ? `a tie of ${others.length + 1} tribes` : `won by ${tribes[first]?.name}`;
}
