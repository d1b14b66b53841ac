import type { GoblinsEntry } from "../api/types.gen";
import { formatFixed } from "../ui/format";

/** A tribe's colour and name. The bdi element stops a right-to-left name from reordering the text around it. */
export function TribeName({ name, colour }: { name: string; colour?: string }) {
  return (
    <span class="tribe">
      <i class="swatch" style={{ background: colour }} />
      <bdi>{name}</bdi>
    </span>
  );
}

/** Formats an entry's seven numbers in the order of an entry list. */
export function formatEntryNumbers(entry: GoblinsEntry): string {
  return [entry.tech, entry.exp, entry.eco, entry.switch_week, entry.new_tech, entry.new_exp, entry.new_eco].join(", ");
}

export const formatInterval = ([low = 0, high = 0]: number[], decimals = 0) =>
  `${formatFixed(low, decimals)} to ${formatFixed(high, decimals)}`;

/** Shows an entry as two budgets: before and after its switch week. */
export function Strategy({ entry }: { entry: GoblinsEntry }) {
  return (
    <div class="strategy">
      {entry.switch_week > 1 && (
        <Budget when="At first" shares={{ tech: entry.tech, exp: entry.exp, eco: entry.eco }} />
      )}
      <Budget
        when={`From week ${formatFixed(entry.switch_week)}`}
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

interface WhiskerProps {
  interval: number[];
  from?: number;
  to: number;
}

/** Draws a 95% interval over a bar whose scale runs from `from` to `to`. */
export function Whisker({ interval: [low = 0, high = 0], from = 0, to }: WhiskerProps) {
  const share = (length: number) => `${(100 * length) / (to - from || 1)}%`;
  return <i class="whisker" style={{ left: share(low - from), width: share(high - low) }} />;
}
