export interface Palette {
  /** Similar shades, which give bare ground a texture. */
  groundShades: string[];
  rock: string;
  rockEdge: string;
  tree: string;
  treeLight: string;
  /** The colour with the most contrast against the ground. */
  foreground: string;
  bug: (colour: number) => string;
}

/** Colour numbers above this belong to bugs that a player released. */
const maxWildColour = 32;
export const isReleased = (colour: number) => colour > maxWildColour;

/**
 * Returns the function from a colour number to a CSS colour. The hues avoid the trees' green, and neighbouring hues
 * differ in lightness.
 */
const bugColours = (darkest: number) => (colour: number) => {
  const hue = colour % maxWildColour;
  return `oklch(${darkest + 0.07 * (hue % 3)} 0.17 ${(205 + hue * 8) % 360})`;
};

const lightPalette: Palette = {
  groundShades: ["#efeedb", "#ecebd6", "#f1f0df"],
  rock: "#b3ada1",
  rockEdge: "#968f83",
  tree: "#3f8f3f",
  treeLight: "#6cb557",
  foreground: "#24211c",
  bug: bugColours(0.52),
};

const darkPalette: Palette = {
  groundShades: ["#151b16", "#171e18", "#131914"],
  rock: "#4a4a47",
  rockEdge: "#333431",
  tree: "#3da04b",
  treeLight: "#74d06c",
  foreground: "#f4f1e8",
  bug: bugColours(0.68),
};

export const paletteOf = (dark: boolean) => (dark ? darkPalette : lightPalette);
