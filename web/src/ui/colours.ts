import { useEffect, useState } from "preact/hooks";

export const seriesColour = (index: number) => `--series-${(index % 8) + 1}`;

/** The value of a design token such as --ink, for drawing on a canvas. Any other colour is its own. */
export const colourOf = (colour: string) => getComputedStyle(document.body).getPropertyValue(colour) || colour;

/** Whether the page is dark. A canvas that uses this is redrawn when that changes. */
export function useDark(): boolean {
  const [query] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const [dark, setDark] = useState(() => query.matches); // in Chromium, reading it again would swallow a change
  useEffect(() => {
    query.onchange = () => setDark(query.matches);
    return () => {
      query.onchange = null;
    };
  }, [query]);
  return dark;
}
