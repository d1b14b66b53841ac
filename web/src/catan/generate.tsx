import { useLayoutEffect, useState } from "preact/hooks";
import type { Input } from "../api/client";
import { useCall } from "../api/hooks";
import { formatCount } from "../ui/format";
import { Icon } from "../ui/icon";
import { Card } from "../ui/layout";
import { QueryStatus } from "../ui/status";
import { Analysis } from "./analysis";
import { Board } from "./board";
import { houseRulesOf, type Inputs, mapFor, type Props } from "./inputs";
import { Padlock } from "./island";
import { HouseRules, Players } from "./rules";
import { ShareCode } from "./share-code";

/** The "Make a board" mode: generates fair boards that keep the locked tiles. */
export function Generate({ inputs, change }: Props) {
  const [request, setRequest] = useState<Input<"catan/generate">>();
  const [undoStack, setUndoStack] = useState<Partial<Inputs>[]>([]);
  const generating = useCall("catan/generate", request);
  const scoring = useCall("catan/score", { board: inputs.code, players: inputs.players || undefined });
  const board = scoring.result;
  const players = inputs.players || board?.seats.length || 4;
  const locked = [...new Set(inputs.locked.map((hex) => Number(hex) - 1))].filter((i) => board?.hexes[i]);

  const showBoard = (next: Partial<Inputs>) => {
    setUndoStack([...undoStack, { code: inputs.code, players: inputs.players, locked: inputs.locked }]);
    change(next);
  };
  useLayoutEffect(() => {
    if (!generating.isCurrent) return;
    const lockedHexes = request?.lock?.map((lock) => lock.replace(/=.*/, ""));
    showBoard({ code: generating.result?.code, players: request?.players, locked: lockedHexes });
  }, [generating.result]);

  const generate = (rules: Inputs, players: number) => {
    const map = mapFor(players);
    const tiles = board?.map === map ? board.board.split(" ") : [];
    const lock = locked.flatMap((i) => (tiles[i] ? [`${i + 1}=${tiles[i]}`] : []));
    setRequest({ ...houseRulesOf(rules), map, players, lock });
    generating.retry();
  };
  const changeRules = (rules: Partial<Inputs>) => {
    change(rules);
    generate({ ...inputs, ...rules }, players);
  };
  const goBack = () => {
    setRequest(undefined);
    change(undoStack.at(-1) ?? {});
    setUndoStack(undoStack.slice(0, -1));
  };
  const open = (code: string) => {
    setRequest(undefined);
    showBoard({ code, players: 0, locked: [] });
    scrollTo(0, 0);
  };
  const toggleLock = (hex: number) => {
    const next = locked.includes(hex) ? locked.filter((other) => other !== hex) : [...locked, hex];
    change({ locked: next.map((i) => String(i + 1)) });
  };

  return (
    <>
      <div class="play-area">
        <Board
          layout={board}
          label="The board. Press a tile to lock it"
          pressed={locked}
          onTap={toggleLock}
          busy={generating.busy || scoring.busy}
          note={
            <>
              <QueryStatus query={generating} />
              <QueryStatus query={scoring} />
            </>
          }
        >
          {board?.hexes.map((hex, i) => locked.includes(i) && <Padlock key={i} hex={hex} />)}
        </Board>
        <Card class="controls no-print" busy={generating.busy}>
          <div class="generate-buttons">
            <button type="button" class="primary" onClick={() => generate(inputs, players)}>
              New fair board
            </button>
            <button
              type="button"
              aria-label="Back to the last board"
              disabled={undoStack.length === 0}
              onClick={goBack}
            >
              <Icon path="M9 5 4 10l5 5M4 10h10a5.5 5.5 0 010 11h-3" />
              Back
            </button>
          </div>
          <p class="hint muted small">
            {locked.length === 0
              ? "Tap a tile to lock it in place."
              : `New boards keep ${formatCount(locked.length, "locked tile")}.`}
            {locked.length > 0 && (
              <button type="button" onClick={() => change({ locked: [] })}>
                Unlock all
              </button>
            )}
          </p>
          <Players
            value={generating.busy ? (request?.players ?? players) : players}
            onChange={(players) => generate(inputs, players)}
          />
          <HouseRules inputs={inputs} change={changeRules} />
        </Card>
      </div>
      {board && <Analysis board={board} stale={!scoring.isCurrent} />}
      <ShareCode code={board?.code} players={players} onOpen={open} />
    </>
  );
}
