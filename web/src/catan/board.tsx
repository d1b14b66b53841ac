import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { boundsOf, type Layout, nameOf, spotsOf, stepFrom } from "./geometry";
import { Island } from "./island";

interface BoardProps {
  layout?: Layout;
  /** What a tap does. */
  label: string;
  /** Spots count from 0 through the hexes, and then the harbours. */
  pressed: number[];
  onTap: (spot: number) => void;
  tapHarbours?: boolean;
  busy?: boolean;
  /** Why there is no new board. It stays in sight with the old one. */
  note?: ComponentChildren;
  children?: ComponentChildren;
}

/** The island in its sea, with a button over each tile. It is one stop for Tab, and arrow keys move within it. */
export function Board({ layout, label, pressed, onTap, tapHarbours, busy, note, children }: BoardProps) {
  const [focused, setFocused] = useState(0);
  if (!layout)
    return (
      <div class="sea blank" aria-busy={busy}>
        {note}
      </div>
    );
  const { left, top, width, height } = boundsOf(layout);
  const names = [
    ...layout.hexes.map((hex, i) => `Hex ${i + 1}: ${nameOf(hex)}`),
    ...(tapHarbours ? layout.harbours : []).map((harbour, i) => `Harbour ${i + 1}: ${harbour.rate} ${harbour.kind}`),
  ];
  const spots = spotsOf(layout).slice(0, names.length);
  return (
    <div class="sea" aria-busy={busy}>
      <fieldset aria-label={label} style={{ "--shape": width / height }}>
        <Island {...layout}>{children}</Island>
        {spots.map((spot, i) => (
          <button
            key={i}
            type="button"
            class="spot"
            aria-label={names[i]}
            aria-pressed={pressed.includes(i)}
            title={names[i]}
            tabIndex={i === Math.min(focused, spots.length - 1) ? 0 : -1}
            style={{
              left: `${(100 * (spot.x - left)) / width}%`,
              top: `${(100 * (spot.y - top)) / height}%`,
              width: `${(200 * spot.radius) / width}%`,
            }}
            onClick={() => onTap(i)}
            onFocus={() => setFocused(i)}
            onKeyDown={(event) => {
              if (event.key.startsWith("Arrow")) event.preventDefault();
              event.currentTarget.parentElement?.querySelectorAll("button")[stepFrom(spot, event.key, spots)]?.focus();
            }}
          />
        ))}
      </fieldset>
      {note}
    </div>
  );
}
