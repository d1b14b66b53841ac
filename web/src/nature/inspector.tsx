import { useEffect } from "preact/hooks";
import { save } from "../api/client";
import type { Habit } from "../api/types.gen";
import { useDark } from "../ui/colours";
import { fixed, percent } from "../ui/format";
import { Card, Stat } from "../ui/layout";
import { useShared } from "../ui/shared";
import { type Palette, paletteOf } from "./palette";
import type { Scene } from "./projector";
import { IconButton } from "./stage";
import { nameOf, Swatch } from "./swatch";

export function Inspector({ scene: { quarry }, onRelease }: { scene: Scene; onRelease: () => void }) {
  const bug = useShared(quarry.bug);
  const palette = paletteOf(useDark());
  useEffect(() => {
    // Where the panels are beside the map, scrolling them takes nothing out of sight.
    if (matchMedia("(width >= 56rem)").matches) document.querySelector(".inspector")?.scrollIntoView({ block: "nearest" });
  }, [bug?.id]);
  if (!bug) return null;
  const { lineage, habits = [] } = bug;
  const close = <IconButton label="Close the bug" path="M6 6l12 12M18 6L6 18" onClick={() => quarry.bug.set(undefined)} />;
  return (
    <Card class="inspector" title={`Bug ${bug.id.slice(0, 6)}${bug.dead ? " has died" : ""}`} tools={close}>
      <p class="small">
        <Swatch colour={lineage.colour} /> Generation {fixed(bug.generation)} of <strong class="name">{nameOf(lineage)}</strong>,
        a lineage {lineage.player ? "released" : "founded"} at tick {fixed(lineage.founded)}.
      </p>
      <div class="stats">
        <Stat label="Age" value={fixed(bug.tick - bug.born)} />
        <Stat label="Energy" value={fixed(bug.energy)} />
        <Stat label="Meals" value={fixed(bug.meals)} />
      </div>
      <div class="field">
        <h3>What it does</h3>
        <p class="quiet">In the situations commonest near it, and how common each is. Green is a tree; grey blocks.</p>
      </div>
      <ul class="habits">
        {habits.map((habit) => (
          <li key={habit.sees}>
            <Situation habit={habit} palette={palette} shell={palette.bug(lineage.colour)} />
            <strong>{habit.does}</strong>
            <span class="quiet">{percent(habit.share, habit.share < 0.095 ? 1 : 0)}</span>
          </li>
        ))}
      </ul>
      <div class="row deeds">
        <button type="button" disabled={bug.dead} onClick={() => quarry.visit()}>
          Follow it
        </button>
        <button type="button" title="Release bugs with its genome" onClick={onRelease}>
          Copy it
        </button>
        <button type="button" onClick={() => save(new Blob([bug.genome ?? ""]), `genome-${bug.id.slice(0, 6)}.json`)}>
          Save genome
        </button>
      </div>
    </Card>
  );
}

/** The cells that a bug sees, in the order of a habit's digits. */
const sight = [
  [0, 0, "here"],
  [-1, 0, "west"],
  [1, 0, "east"],
  [0, 1, "south"],
  [0, -1, "north"],
  [1, -1, "north-east"],
  [-1, -1, "north-west"],
  [1, 1, "south-east"],
  [-1, 1, "south-west"],
] as const;

const states = ["empty", "a tree", "blocked", "a bug"];

const arrows: Partial<Record<Habit["does"], number>> = { north: 0, east: 90, south: 180, west: 270 };

function Situation({ habit, palette, shell }: { habit: Habit; palette: Palette; shell: string }) {
  const seen = sight.slice(0, habit.sees.length).map(([x, y, where], i) => ({ x, y, where, state: Number(habit.sees[i]) }));
  const words = seen.filter(({ state }) => state > 0).map(({ state, where }) => `${states[state]} ${where}`);
  const turn = arrows[habit.does];
  return (
    <svg viewBox="-1.5 -1.5 3 3" role="img">
      <title>{words.join(", ") || "nothing in sight"}</title>
      {seen.map(({ x, y, state, where }) => (
        <g key={where} transform={`translate(${x} ${y})`}>
          <rect x="-0.46" y="-0.46" width="0.92" height="0.92" rx="0.16" fill={state === 2 ? "var(--edge)" : "var(--wash)"} />
          {state === 1 && <circle r="0.42" fill={palette.tree} />}
          {state === 3 && <ellipse rx="0.24" ry="0.32" fill="var(--edge)" />}
        </g>
      ))}
      {turn !== undefined && <path class="arrow" d="M0-.3V-1.15M-.24-.88L0-1.15L.24-.88" transform={`rotate(${turn})`} />}
      <circle r="0.25" fill={shell} stroke="var(--card)" stroke-width="0.07" />
    </svg>
  );
}
