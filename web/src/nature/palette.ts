export interface Palette {
  /** Bare ground is mottled. */
  bare: string[];
  rock: string;
  rockEdge: string;
  tree: string;
  treeLight: string;
  /** What stands out most on the ground. */
  ink: string;
  bug: (colour: number) => string;
}

/** A colour above this is that of a player's bugs. */
const released = 32;
export const isReleased = (colour: number) => colour > released;

/** The hues leave out the trees' green, and neighbours among them differ in lightness. */
const hues = (darkest: number) => (colour: number) => {
  const hue = colour % released;
  return `oklch(${darkest + 0.07 * (hue % 3)} 0.17 ${(205 + hue * 8) % 360})`;
};

const day: Palette = {
  bare: ["#efeedb", "#ecebd6", "#f1f0df"],
  rock: "#b3ada1",
  rockEdge: "#968f83",
  tree: "#3f8f3f",
  treeLight: "#6cb557",
  ink: "#24211c",
  bug: hues(0.52),
};

const night: Palette = {
  bare: ["#151b16", "#171e18", "#131914"],
  rock: "#4a4a47",
  rockEdge: "#333431",
  tree: "#3da04b",
  treeLight: "#74d06c",
  ink: "#f4f1e8",
  bug: hues(0.68),
};

export const paletteOf = (dark: boolean) => (dark ? night : day);
