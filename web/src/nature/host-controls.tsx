import { useState } from "preact/hooks";
import { fetchJson } from "../api/client";
import { useAction } from "../api/hooks";
import type { WorldGrowth, WorldSenses } from "../api/types.gen";
import { Select } from "../ui/fields";
import { formatCount } from "../ui/format";
import { Card } from "../ui/layout";
import { ErrorMessage } from "../ui/status";
import { changePace } from "./clock";
import { inputLabels } from "./tools";

const speeds = [1, 2, 5, 10, 20, 50, 200, 1000];
const diagonals = ["north-east", "north-west", "south-east", "south-west"];

/** The host's controls for the world's speed and the bugs' senses. */
export function HostControls({ speed, senses, onGrown }: { speed: number; senses: WorldSenses; onGrown: () => void }) {
  const { busy, problem, run } = useAction();
  // A growth that awaits confirmation. It lapses if the genomes grow meanwhile, as it would then add another sense.
  const [chosen, setChosen] = useState<WorldGrowth>();
  const pending = chosen?.from_genes === senses.genes ? chosen : undefined;
  const diagonal = diagonals[senses.cells - 5];
  const grow = (growth: WorldGrowth) => {
    setChosen(undefined);
    run(() => fetchJson("POST /world/growth", growth).finally(onGrown));
  };
  const toggle = (add: WorldGrowth["add"], label: string) => (
    <button
      type="button"
      aria-pressed={pending?.add === add}
      onClick={() => setChosen(pending?.add === add ? undefined : { add, from_genes: senses.genes })}
    >
      {label}
    </button>
  );
  return (
    <Card title="For the host" class="host-controls" busy={busy}>
      <Select
        label={inputLabels.ticks_per_second}
        value={String(speed)}
        onChange={(rate) => run(() => changePace({ ticks_per_second: Number(rate) }))}
        options={[...new Set([...speeds, speed])]
          .sort((a, b) => a - b)
          .map((rate) => [String(rate), `${rate === 1 ? "1 tick" : `${rate} ticks`} a second`] as const)}
      />
      <div class="field">
        <h3>Senses</h3>
        <p class="muted">
          A bug sees {formatCount(senses.cells, "cell")}, each in one of {senses.states} states, and so has{" "}
          {formatCount(senses.genes, "gene")}.
        </p>
        <div class="row">
          {diagonal && toggle("cell", `See ${diagonal}`)}
          {senses.states < 4 && toggle("state", "Tell bugs from rocks")}
        </div>
      </div>
      {pending && (
        <div class="notice warning" role="status">
          <p>Every bug gains this sense permanently. No bug behaves differently until a mutation makes use of it.</p>
          <button type="button" class="primary" onClick={() => grow(pending)}>
            Grow every genome
          </button>
        </div>
      )}
      <ErrorMessage problem={problem} />
    </Card>
  );
}
