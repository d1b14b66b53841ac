import { useState } from "preact/hooks";
import type { LaboratoryLoggedMove, LaboratoryPosition } from "../api/types.gen";
import { formatCount } from "../ui/format";
import { ScrollArea } from "../ui/layout";
import { QueryStatus } from "../ui/status";
import { ownSeat } from "./bots";
import { newGame, useInputs } from "./inputs";
import { StudyResult } from "./study-result";
import { type Subject, useRequest, useStudy, validSettings } from "./subject";

const maxSeed = 1_000_000;

/**
 * Lets the user take a seat against bots. The server keeps nothing: the page's inputs hold the seed, a position and the
 * user's move in it, and these always lead to the same next position.
 */
export function Play({ subject }: { subject: Subject }) {
  const [inputs, change] = useInputs();
  const { base, seating } = useRequest(subject);
  const set = validSettings(subject.model, inputs.set);
  // Other parameters make another game, in which the moves so far mean nothing.
  const { position, move, game_bot } = String(inputs.game_set) === String(set) ? inputs : newGame;
  const game = base && {
    ...base,
    seat: ownSeat(subject.model, inputs.seat),
    seed: inputs.game_seed,
    bots: seating.bots ?? (game_bot ? [game_bot] : undefined),
  };
  const query = useStudy(subject, "play", game && { ...game, position, move });
  const shown = query.result;

  const hintInput = game && shown && query.isCurrent ? { ...game, position: shown.position, hint: true } : undefined;
  const [hintedInput, setHintedInput] = useState("");
  const wantsHint = JSON.stringify(hintInput) === hintedInput;
  const hinting = useStudy(subject, "play", wantsHint ? hintInput : undefined);
  const hint = hinting.isCurrent ? hinting.result?.hint : undefined;

  const goTo = (position: string, move = "") => {
    const searchBot = seating.bots ? undefined : shown?.bots.find((bot) => bot !== "best");
    change({ position, move, game_set: set, game_bot: searchBot ?? "" });
  };
  const take = (event: MouseEvent, option: string) => {
    // The second click of a double click may come after the bots have answered the first.
    if (shown && query.isCurrent && event.detail < 2) goTo(shown.position, option);
  };
  // If a move failed or was cancelled, the position in which it was made is still the one to go back to.
  const undoTo = query.isCurrent ? shown?.undo : move && !query.busy ? position : undefined;
  const restart = () =>
    change(
      { ...newGame, game_seed: Math.floor(Math.random() * maxSeed) },
      position && !shown?.over ? "starting a new game" : undefined,
    );
  return (
    <>
      <StudyResult query={query} method={shown && { name: `Seat ${shown.seat}`, detail: `seed ${shown.seed}` }}>
        {shown?.view && (
          <ScrollArea label="What you see">
            {/* A sentence may be wrapped, but the rows of a board may not. */}
            <pre class={shown.view.includes("\n") ? "lab-view" : "lab-view wrapped"}>{shown.view}</pre>
          </ScrollArea>
        )}
        <div role="status">
          {shown && <RecentMoves position={shown} />}
          {shown?.outcome && <p class="verdict">{shown.outcome}</p>}
        </div>
        {shown && !shown.over && (
          <fieldset class="field">
            <legend>Your move</legend>
            <div class="row lab-options">
              {shown.options.map((option, i) => (
                // A disabled button would lose the keyboard's focus while the bots move.
                <button
                  key={i}
                  type="button"
                  class={option === hint ? "primary" : undefined}
                  aria-disabled={!query.isCurrent}
                  onClick={(event) => take(event, option)}
                >
                  {option}
                </button>
              ))}
            </div>
          </fieldset>
        )}
      </StudyResult>
      <div class="row lab-game-tools no-print">
        <button
          type="button"
          disabled={undoTo === undefined}
          onClick={(event) => undoTo !== undefined && event.detail < 2 && goTo(undoTo)}
        >
          Undo move
        </button>
        <button
          type="button"
          disabled={!hintInput || shown?.over}
          aria-busy={hinting.busy}
          onClick={() => setHintedInput(JSON.stringify(hintInput))}
        >
          Hint
        </button>
        <button type="button" onClick={restart}>
          New game
        </button>
        <span class="lab-hint" role="status">
          {hint && `Hint: ${hint}`}
        </span>
      </div>
      <QueryStatus query={hinting} />
      {shown && shown.log.length > 0 && (
        <details>
          <summary>{formatCount(shown.log.length, "move")} so far</summary>
          <ol class="lab-log">
            {shown.log.map((logged, i) => (
              <li key={i}>{describeMove(logged, shown.seat)}</li>
            ))}
          </ol>
        </details>
      )}
    </>
  );
}

function describeMove({ player, move }: LaboratoryLoggedMove, seat: number): string {
  if (player === seat) return `You chose ${move}.`;
  return move ? `Seat ${player} chose ${move}.` : `Seat ${player} has moved.`;
}

/** Lists the user's last move and those that followed it. */
function RecentMoves({ position: { log, seat } }: { position: LaboratoryPosition }) {
  const maxShown = 12;
  const lastOwn = log.findLastIndex(({ player }) => player === seat);
  const recent = log.slice(Math.max(lastOwn, log.length - maxShown, 0));
  return <p class="lab-recent">{recent.map((logged) => describeMove(logged, seat)).join(" ")}</p>;
}
