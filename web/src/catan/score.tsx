import { useState } from "preact/hooks";
import { useCall } from "../api/work";
import { count } from "../ui/format";
import { Card } from "../ui/layout";
import { Status } from "../ui/status";
import { Board } from "./board";
import { Code } from "./code";
import { Entry } from "./entry";
import { type Hex, harbourRadius, hexagon, moveTo, spotsOf } from "./geometry";
import { type Inputs, mapFor, type Props } from "./inputs";
import { HarbourPad, TilePad } from "./pad";
import { Players } from "./rules";
import { verdictOn, Why } from "./why";

/** Takes in the board that is on the table, two taps a hex, and scores it once it is whole. */
export function Score({ inputs, change }: Props) {
  const players = inputs.table_players;
  const box = useCall("catan/pieces", { map: mapFor(players) });
  const entry = box.result && new Entry(box.result, inputs);
  const scoring = useCall("catan/score", box.fresh && entry?.text ? { board: entry.text, players } : undefined);
  const board = entry?.text && scoring.result?.map === entry.box.map ? scoring.result : undefined;

  // With no spot picked, the pad fills the first gap.
  const [picked, pick] = useState<number>();
  const [undos, setUndos] = useState<{ spot?: number; inputs: Partial<Inputs> }[]>([]);
  const spot = picked ?? entry?.gaps[0];
  const edit = (next: Partial<Inputs>, nextSpot?: number) => {
    setUndos([...undos, { spot, inputs: { tiles: inputs.tiles, harbours: inputs.harbours } }]);
    change(next);
    pick(nextSpot);
  };
  const undo = () => {
    change(undos.at(-1)?.inputs ?? {});
    pick(undos.at(-1)?.spot);
    setUndos(undos.slice(0, -1));
  };
  const seat = (table_players: number) => {
    change({ table_players });
    pick(undefined);
  };
  const open = (code: string) => {
    change({ mode: "make", code, players: 0, locked: [] });
    scrollTo(0, 0);
  };

  return (
    <>
      <div class="table">
        <Board
          layout={entry}
          label="Your board. Press a hex or a harbour to change it"
          pressed={spot === undefined ? [] : [spot]}
          onTap={(i) => pick(i === picked ? undefined : i)}
          tapHarbours
          busy={box.busy}
        >
          {entry && spot !== undefined && <Cursor entry={entry} spot={spot} />}
        </Board>
        <Card class="controls no-print" busy={scoring.busy}>
          {entry && spot !== undefined && <Pad entry={entry} spot={spot} edit={edit} />}
          <div class="hint">
            <p class="small" role="status">
              {entry && <strong>{board ? `${verdictOn(board)}.` : `${count(entry.gaps.length, "hex", "hexes")} to go.`} </strong>}
              {entry && <span class="quiet">{promptFor(entry, spot)}</span>}
            </p>
            <button type="button" disabled={undos.length === 0} onClick={undo}>
              Undo
            </button>
            <button type="button" disabled={!inputs.tiles && !inputs.harbours} onClick={() => edit({ tiles: "", harbours: "" })}>
              Clear
            </button>
          </div>
          <Status work={box} />
          <Status work={scoring} />
          <Players value={players} onChange={seat} />
        </Card>
      </div>
      {board && <Why board={board} stale={!scoring.fresh} />}
      <Code code={board?.code} players={players} onOpen={open} />
    </>
  );
}

function promptFor(entry: Entry, spot?: number): string {
  if (spot === undefined) return "Tap a hex or a harbour to change it.";
  if (spot >= entry.hexes.length) return "Pick the harbour's kind.";
  if (entry.gaps.includes(spot) && entry.hexes[spot]?.resource) return "Now pick its number.";
  return "Pick the marked hex's resource and number.";
}

interface SpotProps {
  entry: Entry;
  spot: number;
}

function Pad({ entry, spot, edit }: SpotProps & { edit: (next: Partial<Inputs>, nextSpot?: number) => void }) {
  const [hex, harbour] = [entry.hexes[spot], spot - entry.hexes.length];
  if (!hex) {
    const next = harbour + 1 < entry.harbours.length ? spot + 1 : undefined;
    return (
      <HarbourPad
        entry={entry}
        kind={entry.harbours[harbour]?.kind ?? ""}
        lay={(kind) => edit(entry.withHarbour(harbour, kind), next)}
      />
    );
  }
  const lay = (pieces: Pick<Hex, "resource" | "number">) => {
    const next = entry.withHex(spot, pieces);
    const { gaps } = new Entry(entry.box, { ...next, harbours: "" });
    // A whole tile that is being mended may need its other piece changed too.
    const stays = gaps.includes(spot) || (!entry.gaps.includes(spot) && pieces.resource !== undefined);
    edit(next, stays ? spot : gaps.find((gap) => gap > spot));
  };
  return <TilePad entry={entry} hex={hex} lay={lay} />;
}

function Cursor({ entry, spot }: SpotProps) {
  const at = spotsOf(entry)[spot];
  if (!at) return null;
  return (
    <g class="cursor" transform={moveTo(at)}>
      {spot < entry.hexes.length ? <path d={hexagon} /> : <circle r={harbourRadius + 4} />}
    </g>
  );
}
