import { useState } from "preact/hooks";
import { call, download } from "../api/client";
import { useDeed } from "../api/work";
import { DeedButton } from "../ui/buttons";
import { TextField } from "../ui/fields";
import { Card } from "../ui/layout";

/** The ways for a board to leave the page, and for another to come in. */
export function Code({ code, players, onOpen }: { code?: string; players: number; onOpen: (code: string) => void }) {
  const [typed, setTyped] = useState("");
  const opening = useDeed();
  const open = (event: Event) => {
    event.preventDefault();
    opening.run(async () => {
      onOpen((await call("catan/score", { board: typed })).result.code);
      setTyped("");
    });
  };
  return (
    <Card title="Share code" class="code no-print" busy={opening.busy}>
      {code && (
        <div class="heading">
          <code>{code}</code>
          <DeedButton label="Save a picture" deed={() => download("catan/score", { board: code, players }, "catan.png")} />
        </div>
      )}
      <form onSubmit={open}>
        <TextField
          label="Another board's code or text"
          placeholder="C1-…"
          value={typed}
          onChange={setTyped}
          fault={typed ? (opening.problem?.errors?.[0]?.message ?? opening.problem?.detail) : undefined}
        />
        <button type="submit" disabled={typed.trim() === ""}>
          Open
        </button>
      </form>
    </Card>
  );
}
