import type { GoblinsEntry } from "../api/types.gen";
import { fixed } from "../ui/format";

/** A tribe's name after its colour. Its own direction is kept from the text around it. */
export function Tribe({ name, colour }: { name: string; colour?: string }) {
  return (
    <span class="tribe">
      <i class="swatch" style={{ background: colour }} />
      <bdi>{name}</bdi>
    </span>
  );
}

export const numbersOf = (e: GoblinsEntry) => [e.tech, e.exp, e.eco, e.switch_week, e.new_tech, e.new_exp, e.new_eco].join(", ");

export const span = ([low = 0, high = 0]: number[], decimals = 0) => `${fixed(low, decimals)} to ${fixed(high, decimals)}`;

/** An entry's seven numbers, as the two budgets that they are. */
export function Strategy({ entry }: { entry: GoblinsEntry }) {
  return (
    <div class="strategy">
      {entry.switch_week > 1 && <Budget when="At first" shares={{ tech: entry.tech, exp: entry.exp, eco: entry.eco }} />}
      <Budget
        when={`From week ${fixed(entry.switch_week)}`}
        shares={{ tech: entry.new_tech, exp: entry.new_exp, eco: entry.new_eco }}
      />
    </div>
  );
}

function Budget({ when, shares }: { when: string; shares: Record<string, number> }) {
  const parts = Object.entries(shares);
  return (
    <div class="budget">
      <b>{when}</b>
      <div class="bar">
        {parts.map(([name, share]) => (
          <i key={name} class={name} style={{ width: `${share}%` }} />
        ))}
      </div>
      <p>
        {parts.map(([name, share]) => (
          <span key={name}>
            <i class={`swatch ${name}`} />
            {name} {share}%
          </span>
        ))}
      </p>
    </div>
  );
}

/** A 95% interval, over a bar that runs from one value to another. */
export function Whisker({ interval: [low = 0, high = 0], from = 0, to }: { interval: number[]; from?: number; to: number }) {
  const share = (length: number) => `${(100 * length) / (to - from || 1)}%`;
  return <i class="whisker" style={{ left: share(low - from), width: share(high - low) }} />;
}
