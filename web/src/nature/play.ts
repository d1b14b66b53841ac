import { useEffect, useState } from "preact/hooks";
import { ask, problemOf } from "../api/client";
import type { LiveMoment, Problem } from "../api/types.gen";
import type { Land, Point } from "./camera";
import type { Seek } from "./census";
import type { Scene } from "./projector";
import { actionOf, type Kit } from "./tools";

/** How the player's last deed went. */
export interface Outcome {
  news?: string;
  problem?: Problem;
}

const nameKey = "ludoprobe.player";
const done = { plant: "Planted", clear: "Cleared", stamp: "Stamped", release: "Released" };

/** A tap picks a bug this many pixels away, and at least this many cells, since it keeps moving. */
const reach = { pixels: 30, cells: 12 };

/** The player's tools, and what comes of using them. */
export function usePlay({ camera, quarry }: Scene, lands: Land[], usualName: string, onActed: () => void) {
  const [kit, setKit] = useState<Kit>(() => ({
    tool: "inspect",
    player: localStorage.getItem(nameKey) ?? usualName,
    side: 5,
    pattern: "Glider",
    quarters: 0,
    brood: 3,
    stock: "commonest",
  }));
  const [outcome, setOutcome] = useState<Outcome>({});
  useEffect(() => {
    if (!outcome.news && !outcome.problem) return;
    const timer = setTimeout(() => setOutcome({}), outcome.problem ? 10_000 : 3000);
    return () => clearTimeout(timer);
  }, [outcome]);

  const change = (changes: Partial<Kit>) => {
    if (changes.player !== undefined) localStorage.setItem(nameKey, changes.player);
    setKit((old) => ({ ...old, ...changes }));
    setOutcome({});
  };
  /** A deed that gives a text has that shown. */
  const attempt = (deed: () => Promise<unknown>) =>
    deed().then(
      (news) => setOutcome(typeof news === "string" ? { news } : {}),
      (error: unknown) => setOutcome({ problem: problemOf(error) }),
    );

  const use = (cell: Point) =>
    attempt(async () => {
      const { tool } = kit;
      if (tool === "inspect") {
        const within = Math.max(reach.cells, Math.ceil(reach.pixels / camera.zoom));
        const bug = await quarry.pick(camera.land, { ...cell, within });
        return bug ? `Following bug ${bug.id.slice(0, 6)}.` : `No bug is near ${cell.x}, ${cell.y}.`;
      }
      await ask<LiveMoment>("POST /world/actions", actionOf(kit, tool, camera, cell, quarry.bug.value?.genome));
      onActed();
      return `${done[tool]} at ${cell.x}, ${cell.y}.`;
    });

  const seek: Seek = (whose) =>
    attempt(async () => {
      for (const land of [camera.land, ...lands.filter(({ index }) => index !== camera.land.index)]) {
        const bug = await quarry.pick(land, { ...camera.cellAt(), within: land.width + land.height, ...whose });
        if (!bug) continue;
        document.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
        return quarry.visit();
      }
      return "They have just died out.";
    });

  return { kit, change, outcome, attempt, use, seek };
}
