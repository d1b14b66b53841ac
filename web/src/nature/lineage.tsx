import type { WorldLineage } from "../api/types.gen";
import { useDark } from "../ui/theme";
import { isReleased, paletteOf } from "./palette";

/** A dot in a lineage's colour on the map. */
export function LineageSwatch({ colour }: { colour: number }) {
  return (
    <span
      class={isReleased(colour) ? "swatch ringed" : "swatch"}
      style={{ background: paletteOf(useDark()).bug(colour) }}
    />
  );
}

export const lineageName = ({ id, player }: WorldLineage) => `${player ? `${player}'s` : "Wild"} ${id.slice(0, 4)}`;
