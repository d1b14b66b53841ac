import { clamp } from "./grid";

const along = (share: number) => `${100 * clamp(share, 0, 1)}%`;

/** A share from 0 to 1 as a length, beside its figure. The tone is a custom property, and the mark a share to compare with. */
export function Bar({ share, mark, tone = "--series-1" }: { share: number; mark?: number; tone?: string }) {
  return (
    <span class="share-bar" aria-hidden="true">
      <span style={{ width: along(share), background: `var(${tone})` }} />
      {mark !== undefined && <i style={{ left: along(mark) }} />}
    </span>
  );
}
