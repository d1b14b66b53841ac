import { useLayoutEffect, useState } from "preact/hooks";
import type { Input } from "../api/client";
import { useCall } from "../api/work";
import { count } from "../ui/format";
import { Icon } from "../ui/icon";
import { Card } from "../ui/layout";
import { Status } from "../ui/status";
import { Board } from "./board";
import { Code } from "./code";
import { type Inputs, mapFor, type Props, rulesOf } from "./inputs";
import { Padlock } from "./island";
import { HouseRules, Players } from "./rules";
import { Why } from "./why";

/** Makes fair boards, round any tiles that are locked. */
export function Make({ inputs, change }: Props) {
  const [order, setOrder] = useState<Input<"catan/generate">>();
  const [earlier, setEarlier] = useState<Partial<Inputs>[]>([]);
  const making = useCall("catan/generate", order);
  const scoring = useCall("catan/score", { board: inputs.code, players: inputs.players || undefined });
  const board = scoring.result;
  const players = inputs.players || board?.seats.length || 4;
  const locked = [...new Set(inputs.locked.map((hex) => Number(hex) - 1))].filter((i) => board?.hexes[i]);

  const show = (next: Partial<Inputs>) => {
    setEarlier([...earlier, { code: inputs.code, players: inputs.players, locked: inputs.locked }]);
    change(next);
  };
  useLayoutEffect(() => {
    if (making.fresh)
      show({ code: making.result?.code, players: order?.players, locked: order?.lock?.map((lock) => lock.replace(/=.*/, "")) });
  }, [making.result]);

  const make = (rules: Inputs, players: number) => {
    const map = mapFor(players);
    const tiles = board?.map === map ? board.board.split(" ") : [];
    setOrder({ ...rulesOf(rules), map, players, lock: locked.flatMap((i) => (tiles[i] ? [`${i + 1}=${tiles[i]}`] : [])) });
    making.again();
  };
  const changeRules = (rules: Partial<Inputs>) => {
    change(rules);
    make({ ...inputs, ...rules }, players);
  };
  const goBack = () => {
    setOrder(undefined);
    change(earlier.at(-1) ?? {});
    setEarlier(earlier.slice(0, -1));
  };
  const open = (code: string) => {
    setOrder(undefined);
    show({ code, players: 0, locked: [] });
    scrollTo(0, 0);
  };
  const toggle = (i: number) =>
    change({ locked: (locked.includes(i) ? locked.filter((other) => other !== i) : [...locked, i]).map((i) => String(i + 1)) });

  return (
    <>
      <div class="table">
        <Board
          layout={board}
          label="The board. Press a tile to lock it"
          pressed={locked}
          onTap={toggle}
          busy={making.busy || scoring.busy}
          note={
            <>
              <Status work={making} />
              <Status work={scoring} />
            </>
          }
        >
          {board?.hexes.map((hex, i) => locked.includes(i) && <Padlock key={i} hex={hex} />)}
        </Board>
        <Card class="controls no-print" busy={making.busy}>
          <div class="deal">
            <button type="button" class="primary" onClick={() => make(inputs, players)}>
              New fair board
            </button>
            <button type="button" aria-label="Back to the last board" disabled={earlier.length === 0} onClick={goBack}>
              <Icon path="M9 5 4 10l5 5M4 10h10a5.5 5.5 0 010 11h-3" />
              Back
            </button>
          </div>
          <p class="hint quiet small">
            {locked.length === 0 ? "Tap a tile to lock it in place." : `New boards keep ${count(locked.length, "locked tile")}.`}
            {locked.length > 0 && (
              <button type="button" onClick={() => change({ locked: [] })}>
                Unlock all
              </button>
            )}
          </p>
          <Players value={making.busy ? (order?.players ?? players) : players} onChange={(players) => make(inputs, players)} />
          <HouseRules inputs={inputs} change={changeRules} />
        </Card>
      </div>
      {board && <Why board={board} stale={!scoring.fresh} />}
      <Code code={board?.code} players={players} onOpen={open} />
    </>
  );
}
