import { clamp } from "./grid";

const toPercent = (share: number) => `${100 * clamp(share, 0, 1)}%`;

interface BarProps {
  /** How much of the bar is filled, from 0 to 1. */
  share: number;
  /** The position of a reference line, from 0 to 1. */
  mark?: number;
  /** The ends of the share's confidence interval, which is drawn as a line. */
  interval?: number[];
  /** The name of a CSS custom property. */
  colour?: string;
}

/** A horizontal bar. Screen readers skip it, so show the number beside it. */
export function Bar({ share, mark, interval: [low = 0, high = 0] = [], colour = "--series-1" }: BarProps) {
  return (
    <span class="proportion-bar" aria-hidden="true">
      <span style={{ width: toPercent(share), background: `var(${colour})` }} />
      {low < high && <b style={{ left: toPercent(low), right: toPercent(1 - high) }} />}
      {mark !== undefined && <i style={{ left: toPercent(mark) }} />}
    </span>
  );
}
