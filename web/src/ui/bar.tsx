import { clamp } from "./grid";

const toPercent = (share: number) => `${100 * clamp(share, 0, 1)}%`;

interface BarProps {
  /** How much of the bar is filled, from 0 to 1. */
  share: number;
  /** The position of a reference line, from 0 to 1. */
  mark?: number;
  /** The name of a CSS custom property. */
  colour?: string;
}

/** A horizontal bar. Screen readers skip it, so show the number beside it. */
export function Bar({ share, mark, colour = "--series-1" }: BarProps) {
  return (
    <span class="proportion-bar" aria-hidden="true">
      <span style={{ width: toPercent(share), background: `var(${colour})` }} />
      {mark !== undefined && <i style={{ left: toPercent(mark) }} />}
    </span>
  );
}
