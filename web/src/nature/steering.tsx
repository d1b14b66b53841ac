import { useState } from "preact/hooks";
import { ask } from "../api/client";
import type { Growth, Senses } from "../api/types.gen";
import { useDeed } from "../api/work";
import { Select } from "../ui/fields";
import { count } from "../ui/format";
import { Card } from "../ui/layout";
import { Trouble } from "../ui/trouble";
import { setPace } from "./clock";

const paces = [1, 2, 5, 10, 20, 50, 200, 1000];
const diagonals = ["north-east", "north-west", "south-east", "south-west"];

/** The rest of what only the host may do. */
export function Steering({ pace, senses, onGrown }: { pace: number; senses: Senses; onGrown: () => void }) {
  const { busy, problem, run } = useDeed();
  const [offer, setOffer] = useState<Growth["add"]>();
  const diagonal = diagonals[senses.cells - 5];
  const grow = (add: Growth["add"]) => {
    setOffer(undefined);
    run(() => ask("POST /world/growth", { add }).then(onGrown));
  };
  const toggle = (add: Growth["add"], label: string) => (
    <button type="button" aria-pressed={offer === add} onClick={() => setOffer(offer === add ? undefined : add)}>
      {label}
    </button>
  );
  return (
    <Card title="For the host" class="steering" busy={busy}>
      <Select
        label="Pace"
        value={String(pace)}
        onChange={(rate) => run(() => setPace({ ticks_per_second: Number(rate) }))}
        options={[...new Set([...paces, pace])]
          .sort((a, b) => a - b)
          .map((rate) => [String(rate), `${rate === 1 ? "1 tick" : `${rate} ticks`} a second`] as const)}
      />
      <div class="field">
        <h3>Senses</h3>
        <p class="quiet">
          A bug sees {count(senses.cells, "cell")}, each in one of {senses.states} states, and so has{" "}
          {count(senses.genes, "gene")}.
        </p>
        <div class="row">
          {diagonal && toggle("cell", `See ${diagonal}`)}
          {senses.states < 4 && toggle("state", "Tell bugs from rocks")}
        </div>
      </div>
      {offer && (
        <div class="notice warning" role="status">
          <p>Every bug gains this sense for good. None behaves differently until mutation puts it to use.</p>
          <button type="button" class="primary" onClick={() => grow(offer)}>
            Grow every genome
          </button>
        </div>
      )}
      <Trouble problem={problem} />
    </Card>
  );
}
