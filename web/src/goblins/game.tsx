import { useEffect, useRef, useState } from "preact/hooks";
import { download } from "../api/client";
import type { GoblinsRound, GoblinsTournamentResult } from "../api/types.gen";
import { ActionButton } from "../ui/buttons";
import { RadioGroup, Select } from "../ui/fields";
import { capitalise, formatFixed } from "../ui/format";
import { clamp } from "../ui/grid";
import { Icon } from "../ui/icon";
import { Card } from "../ui/layout";
import { QueryResult, QueryStatus } from "../ui/status";
import { HistoryChart } from "./history-chart";
import { type Change, type Contest, type Inputs, inputLabels } from "./inputs";
import { WorldMap } from "./map";
import { useReplay } from "./replay";
import { WeekTable } from "./week-table";

interface Props {
  contest: Contest;
  result: GoblinsTournamentResult;
  inputs: Inputs;
  change: Change;
  selectTribe: (tribe: string) => void;
}

/** For each playback speed, the weeks from one frame to the next, and the milliseconds between frames. */
const speeds = {
  Slow: { step: 1, delay: 100 },
  Steady: { step: 2, delay: 40 },
  Fast: { step: 10, delay: 40 },
};

const speedNames = Object.keys(speeds) as (keyof typeof speeds)[];

export function Game(props: Props) {
  const round = props.result.rounds.find(({ world }) => world === props.inputs.world) ?? props.result.rounds[0];
  return round ? <GameViewer {...props} round={round} /> : null;
}

function GameViewer({ contest, result, inputs, change, selectTribe, round }: Props & { round: GoblinsRound }) {
  const game = {
    entries: contest.entries,
    seed: contest.seed,
    world: round.world,
    game: clamp(Math.round(inputs.game), 1, result.games),
  };
  // The week during dragging or playback. It is written to the URL only when that stops.
  const [movingWeek, setMovingWeek] = useState<number>();
  const linkedWeek = inputs.week < 0 ? round.weeks : Math.round(inputs.week);
  const week = Math.min(movingWeek ?? linkedWeek, round.weeks);
  const [playing, setPlaying] = useState(false);
  const speed = speedNames.find((name) => name === inputs.speed) ?? "Steady";
  const { step, delay } = speeds[speed];
  const { replay, frame, has, query } = useReplay(game, week, playing ? step : 0);

  const stopAt = (week: number) => {
    setPlaying(false);
    setMovingWeek(undefined);
    change({ week: week >= round.weeks ? -1 : Math.max(week, 0) });
  };
  const scrubTo = (week: number) => {
    setPlaying(false);
    setMovingWeek(week);
  };
  const play = () => {
    setMovingWeek(week < round.weeks ? week : 0);
    setPlaying(true);
  };
  const advance = useRef(() => {});
  advance.current = () => {
    const next = Math.min(week + step, round.weeks);
    if (week === round.weeks || query.problem) stopAt(week);
    else if (has(next)) setMovingWeek(next);
  };
  useEffect(() => {
    const timer = playing ? setInterval(() => advance.current(), delay) : undefined;
    return () => clearInterval(timer);
  }, [playing, delay]);

  const selected = replay?.tribes.findIndex(({ name }) => name === inputs.tribe) ?? -1;
  const select = (tribe: number) => selectTribe(replay?.tribes[tribe]?.name ?? "");
  const file = `${game.world}-${String(game.game).padStart(3, "0")}`;
  return (
    <Card
      title="Games"
      class="games"
      busy={query.busy}
      tools={
        <>
          <ActionButton label="Save as GIF" action={() => download("goblins/watch", game, `${file}.gif`)} />
          <ActionButton label="Save game file" action={() => download("goblins/watch", game, `${file}.json`)} />
        </>
      }
    >
      <div class="selectors">
        <RadioGroup
          label={inputLabels.world}
          options={result.worlds.map((world) => [world, capitalise(world)] as const)}
          value={round.world}
          onChange={(world) => change({ world })}
        />
        <Select
          label={inputLabels.game}
          options={round.winners.map(
            (winners, i) => [String(i + 1), `No. ${i + 1}: ${describeOutcome(winners, result)}`] as const,
          )}
          value={String(game.game)}
          onChange={(game) => change({ game: Number(game) })}
        />
      </div>
      <QueryStatus query={query} />
      <QueryResult query={query} class="replay">
        {(replay) =>
          frame && (
            <>
              <div class="stack">
                <WorldMap key={`${replay.width} ${replay.height}`} {...{ replay, frame, selected, select, playing }}>
                  <div class="playback">
                    <button
                      type="button"
                      class="primary"
                      aria-label={playing ? "Pause" : "Play"}
                      onClick={playing ? () => stopAt(week) : play}
                    >
                      <Icon path={playing ? "M8 5v14M16 5v14" : "M7 4.5v15l12-7.5z"} />
                    </button>
                    <input
                      type="range"
                      aria-label={inputLabels.week}
                      max={round.weeks}
                      value={week}
                      onInput={(event) => scrubTo(event.currentTarget.valueAsNumber)}
                      onChange={(event) => stopAt(event.currentTarget.valueAsNumber)}
                    />
                    <div class="row">
                      <button type="button" aria-label="Previous week" onClick={() => stopAt(week - 1)}>
                        <Icon path="M14.5 6l-6 6 6 6" />
                      </button>
                      <button type="button" aria-label="Next week" onClick={() => stopAt(week + 1)}>
                        <Icon path="M9.5 6l6 6-6 6" />
                      </button>
                      <p class="week">
                        <b>Week {formatFixed(week)}</b> <span class="muted">of {formatFixed(round.weeks)}</span>
                      </p>
                      <RadioGroup
                        hideLabel
                        label="Speed"
                        options={speedNames}
                        value={speed}
                        onChange={(speed) => change({ speed })}
                      />
                    </div>
                  </div>
                </WorldMap>
              </div>
              <div class="stack">
                <HistoryChart {...{ replay, week, selected, scrubTo, stopAt }} />
                <WeekTable {...{ replay, frame, selected, select }} />
              </div>
            </>
          )
        }
      </QueryResult>
    </Card>
  );
}

function describeOutcome([first, ...others]: number[], { tribes }: GoblinsTournamentResult): string {
  if (first === undefined) return "nobody scored";
  return others.length > 0 ? `a tie of ${others.length + 1} tribes` : `won by ${tribes[first]?.name}`;
}
