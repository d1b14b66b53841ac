import type { CatanboardsPieces } from "../api/types.gen";
import type { Hex, Layout } from "./geometry";
import type { Inputs } from "./inputs";

/** A board on its way in, as the address has it. */
export class Entry implements Layout {
  readonly hexes: Hex[];
  readonly harbours: Layout["harbours"];

  constructor(
    readonly box: CatanboardsPieces,
    private readonly inputs: Pick<Inputs, "tiles" | "harbours">,
  ) {
    const [tiles, kinds] = [inputs.tiles.split(","), inputs.harbours.split(",")];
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

  /** The hexes that lack a piece. */
  get gaps(): number[] {
    return this.hexes.flatMap(({ resource, number }, i) => (resource && (number || !this.takesNumber(resource)) ? [] : [i]));
  }

  /** The board's text, once it is whole. */
  get text(): string | undefined {
    if (this.gaps.length > 0) return undefined;
    return [...this.hexes.map(wordFor), "harbours:", ...this.harbours.map((harbour) => harbour.kind)].join(" ");
  }

  /** The tiles, with other pieces on one hex. */
  withHex(i: number, pieces: Pick<Hex, "resource" | "number">): Pick<Inputs, "tiles"> {
    const { resource, number } = { ...this.hexes[i], ...pieces };
    const word = wordFor({ resource, number: this.takesNumber(resource) ? number : undefined });
    return { tiles: replace(this.inputs.tiles, i, word) };
  }

  withHarbour(i: number, kind: string): Pick<Inputs, "harbours"> {
    return { harbours: replace(this.inputs.harbours, i, kind) };
  }
}

const wordFor = ({ resource = "", number }: Pick<Hex, "resource" | "number">) => (number ? `${resource}:${number}` : resource);

/** Words beyond the present map stay, so that a stray change of map loses nothing. */
function replace(list: string, i: number, word: string): string {
  const words = list.split(",");
  words[i] = word;
  return words.join(",").replace(/,+$/, "");
}
