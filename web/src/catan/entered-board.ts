import type { CatanPieces } from "../api/types.gen";
import type { Hex, Layout } from "./geometry";
import type { Inputs } from "./inputs";

/** A board that the user is entering, parsed from the `tiles` and `harbours` inputs. It may be incomplete. */
export class EnteredBoard implements Layout {
  readonly hexes: Hex[];
  readonly harbours: Layout["harbours"];

  constructor(
    readonly box: CatanPieces,
    private readonly inputs: Pick<Inputs, "tiles" | "harbours">,
  ) {
    const tiles = inputs.tiles.split(",");
    const kinds = inputs.harbours.split(",");
    this.hexes = box.hexes.map((at, i) => {
      const [resource, digits] = tiles[i]?.split(":") ?? [];
      const token = box.numbers.find((pile) => String(pile.number) === digits);
      return { at, resource: this.pileOf(resource)?.resource, number: token?.number, pips: token?.pips };
    });
    this.harbours = box.harbours.map((harbour, i) => {
      const { kind, rate } = box.harbours.find((other) => other.kind === kinds[i]) ?? harbour;
      return { ...harbour, kind, rate };
    });
  }

  private pileOf(resource?: string) {
    return this.box.tiles.find((pile) => pile.resource === resource);
  }

  takesNumber(resource?: string): boolean {
    return this.pileOf(resource)?.numbered ?? true;
  }

  /** The indices of the hexes that still need a resource or a number. */
  get incompleteHexes(): number[] {
    const isComplete = ({ resource, number }: Hex) => resource && (number || !this.takesNumber(resource));
    return this.hexes.flatMap((hex, i) => (isComplete(hex) ? [] : [i]));
  }

  /** The board in the text format that the server reads, or undefined if it is incomplete. */
  get text(): string | undefined {
    if (this.incompleteHexes.length > 0) return undefined;
    return [...this.hexes.map(formatTile), "harbours:", ...this.harbours.map((harbour) => harbour.kind)].join(" ");
  }

  /** Returns the `tiles` input with one hex's resource or number changed. */
  withHex(i: number, pieces: Pick<Hex, "resource" | "number">): Pick<Inputs, "tiles"> {
    const { resource, number } = { ...this.hexes[i], ...pieces };
    const item = formatTile({ resource, number: this.takesNumber(resource) ? number : undefined });
    return { tiles: replaceItem(this.inputs.tiles, i, item) };
  }

  withHarbour(i: number, kind: string): Pick<Inputs, "harbours"> {
    return { harbours: replaceItem(this.inputs.harbours, i, kind) };
  }
}

const formatTile = ({ resource = "", number }: Pick<Hex, "resource" | "number">) =>
  number ? `${resource}:${number}` : resource;

/**
 * Replaces one item of a comma-separated list. Items beyond the current map are kept, so that switching maps by
 * accident loses nothing.
 */
function replaceItem(list: string, i: number, item: string): string {
  const items = list.split(",");
  items[i] = item;
  return items.join(",").replace(/,+$/, "");
}
