import { useState } from "preact/hooks";
import { call, download } from "../api/client";
import { firstErrorText } from "../api/errors";
import { useAction } from "../api/hooks";
import { ActionButton } from "../ui/buttons";
import { TextField } from "../ui/fields";
import { Card } from "../ui/layout";
import { inputLabels } from "./inputs";

interface ShareCodeProps {
  code?: string;
  players: number;
  onOpen: (code: string) => void;
}

/** Shows the board's share code and saves its picture, and opens another board from its code or text. */
export function ShareCode({ code, players, onOpen }: ShareCodeProps) {
  const [typed, setTyped] = useState("");
  const openAction = useAction();
  const open = (event: Event) => {
    event.preventDefault();
    openAction.run(async () => {
      const { result } = await call("catan/score", { board: typed });
      onOpen(result.code);
      setTyped("");
    });
  };
  return (
    <Card title="Share code" class="share-code no-print" busy={openAction.busy}>
      {code && (
        <div class="heading">
          <code>{code}</code>
          <ActionButton
            label="Save a picture"
            action={() => download("catan/score", { board: code, players }, "catan.png")}
          />
        </div>
      )}
      <form onSubmit={open}>
        <TextField
          label={inputLabels.board}
          placeholder="C1-…"
          value={typed}
          onChange={setTyped}
          error={typed && openAction.problem ? firstErrorText(openAction.problem) : undefined}
        />
        <button type="submit" disabled={typed.trim() === ""}>
          Open
        </button>
      </form>
    </Card>
  );
}
