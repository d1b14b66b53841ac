import type { Lineage } from "../api/types.gen";
import { useDark } from "../ui/colours";
import { isReleased, paletteOf } from "./palette";

/** A lineage's colour, as on the map. */
export function Swatch({ colour }: { colour: number }) {
  return (
    <span class={isReleased(colour) ? "swatch ringed" : "swatch"} style={{ background: paletteOf(useDark()).bug(colour) }} />
  );
}

export const nameOf = ({ id, player }: Lineage) => `${player ? `${player}'s` : "Wild"} ${id.slice(0, 4)}`;
