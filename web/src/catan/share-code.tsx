import { call, download } from "../api/client";
import { firstErrorText } from "../api/errors";
import { useAction } from "../api/hooks";
import { inputsOfFragment } from "../shell/link";
import { replaceInputs } from "../shell/page-inputs";
import { ActionButton } from "../ui/buttons";
import { TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { inputLabels, mapFor, type Props } from "./inputs";

interface ShareCodeProps extends Props {
  code?: string;
  /** The number of players for the code's picture, if it is not the map's default. */
  scoredFor?: number;
  /** The chosen number of players. An opened board is scored for them, if its map suits them. */
  players: number;
  /** The user's other choices. If one changes while a board is being opened, that board is not shown. */
  dependsOn: unknown;
  beforeOpen?: () => void;
}

/** Matches a link to this page, on any server, and captures its fragment. */
const pageLink = /\/catan\/?(?:#(\S*))?$/;

/** Shows the board's share code and saves its picture, and opens another board from its code, link or text. */
export function ShareCode({ inputs, change, code, scoredFor, players, dependsOn, beforeOpen }: ShareCodeProps) {
  const typed = inputs.typed_code;
  const openAction = useAction([typed, dependsOn]);
  const openLink = async (fragment: string, signal: AbortSignal) => {
    const linked = await inputsOfFragment(fragment);
    signal.throwIfAborted();
    change({ typed_code: "" });
    replaceInputs(linked, "opening a link");
  };
  const openBoard = async (signal: AbortSignal) => {
    const { result } = await call("catan/score", { board: typed }, signal);
    signal.throwIfAborted();
    beforeOpen?.();
    const board = {
      code: result.code,
      opened: true,
      players: mapFor(players) === result.map ? players : result.seats.length,
    };
    change({ typed_code: "" });
    change(
      { ...board, mode: "make", locked: [], other_locks: [], new_board: false, next_players: 0 },
      "opening a board",
    );
  };
  const open = (event: Event) => {
    event.preventDefault();
    const link = typed.trim().match(pageLink);
    openAction.run(async (signal) => {
      await (link ? openLink(link[1] ?? "", signal) : openBoard(signal));
      scrollTo(0, 0);
    });
  };
  return (
    <Card title="Share code" class="share-code no-print" busy={openAction.busy}>
      {code && (
        <div class="heading">
          <code>{code}</code>
          <ActionButton
            label="Save a picture"
            action={() => download("catan/score", { board: code, players: scoredFor }, "catan.png")}
          />
        </div>
      )}
      <form onSubmit={open}>
        <TextField
          label={inputLabels.board}
          placeholder="C1-…"
          value={typed}
          onChange={(typed_code) => change({ typed_code })}
          error={openAction.problem ? firstErrorText(openAction.problem) : undefined}
        />
        <button type="submit" disabled={typed.trim() === ""}>
          Open
        </button>
      </form>
    </Card>
  );
}
