import { useEffect, useState } from "preact/hooks";

/** Returns the name of the CSS custom property that colours a chart's series. */
export const seriesColour = (index: number) => `--series-${(index % 8) + 1}`;

/** Resolves a CSS custom property such as --text, for drawing on a canvas. Any other colour is returned unchanged. */
export const resolveColour = (colour: string) => getComputedStyle(document.body).getPropertyValue(colour) || colour;

/** Returns whether the dark theme is active, and re-renders the component when that changes. */
export function useDark(): boolean {
  const [query] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  // Read `matches` only once: in Chromium, reading it on each render can suppress the change event.
  const [dark, setDark] = useState(() => query.matches);
  useEffect(() => {
    query.onchange = () => setDark(query.matches);
    return () => {
      query.onchange = null;
    };
  }, [query]);
  return dark;
}
