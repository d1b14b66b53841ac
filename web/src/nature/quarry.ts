import { ask, problemOf } from "../api/client";
import type { Bug } from "../api/types.gen";
import { Shared } from "../ui/shared";
import type { Camera, Land, Point } from "./camera";
import type { Feed } from "./feed";
import { colourOf, inTile, stepped, ways } from "./wire";

/** The server is asked about the bug this often at most. */
const askEvery = 500;
/** The least zoom at which it is visited. */
const close = 16;

/** The steps to the cells up to 3 away, the nearest first. */
const nearby = Array.from({ length: 49 }, (_, i) => ({ x: (i % 7) - 3, y: Math.floor(i / 7) - 3 })).sort(
  (a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y),
);

export interface Inspected extends Bug {
  land: Land;
  dead?: boolean;
}

/** The bug that is inspected. Between the server's answers it is followed by the steps that the mirror saw. */
export class Quarry {
  readonly bug = new Shared<Inspected | undefined>(undefined);
  private at = { x: 0, y: 0, tick: 0, way: -1 };
  private asking = false;
  private asked = 0;

  constructor(
    private readonly feed: Feed,
    private readonly camera: Camera,
  ) {}

  private static search(land: Land, query: Record<string, string | number>): Promise<Bug> {
    const texts = Object.entries(query).map(([key, value]) => [key, String(value)]);
    return ask<Bug>(`GET /world/maps/${encodeURIComponent(land.name)}/bug?${new URLSearchParams(texts)}`);
  }

  /** Inspects the nearest bug that fits a query, and returns it if there is one. */
  async pick(land: Land, query: Record<string, string | number>): Promise<Bug | undefined> {
    try {
      const bug = await Quarry.search(land, query);
      this.at = { ...bug, way: -1 };
      this.camera.tailing = true;
      this.bug.set({ ...bug, land });
      return bug;
    } catch (error) {
      if (problemOf(error).status !== 404) throw error;
    }
  }

  /** Takes the camera to it, to stay. */
  visit(): void {
    const { camera, bug } = this;
    if (bug.value) camera.show(bug.value.land, this.at, Math.max(close, camera.zoom));
    camera.tailing = true;
  }

  /** Where to mark it, while it is this share of a step short of its cell. */
  place(short: number): Point | undefined {
    const bug = this.bug.value;
    if (!bug || bug.dead || bug.land.index !== this.camera.land.index) return undefined;
    const [across, down] = ways[this.at.way] ?? [0, 0];
    return { x: this.at.x - across * short, y: this.at.y - down * short };
  }

  /** Call this after each message. */
  follow(): void {
    const { mirror, status } = this.feed;
    const bug = this.bug.value;
    if (!bug || bug.dead) return;
    const found = mirror.map === bug.land.index && mirror.tick > this.at.tick ? this.track(bug.lineage.colour) : undefined;
    this.at = { ...(found ?? { ...this.at, way: -1 }), tick: Math.max(mirror.tick, this.at.tick) };
    if (mirror.tick !== bug.tick && (status.value?.paused || performance.now() - this.asked > askEvery)) void this.refresh(bug);
  }

  /** The bug of its colour that has just left its cell, or failing that the nearest. */
  private track(colour: number) {
    const { mirror } = this.feed;
    const kin = nearby
      .map((step) => ({ step, ...this.camera.onMap({ x: this.at.x + step.x, y: this.at.y + step.y }) }))
      .filter(({ x, y }) => colourOf(mirror.at(x, y) ?? 0) === colour)
      .map((cell) => ({ ...cell, way: (mirror.tileAt(cell.x, cell.y)?.gaits[inTile(cell.x, cell.y)] ?? 0) - stepped }));
    return kin.find(({ step, way }) => step.x === ways[way]?.[0] && step.y === ways[way]?.[1]) ?? kin[0];
  }

  private async refresh(old: Inspected): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    this.asked = performance.now();
    const news = await Quarry.search(old.land, { id: old.id, brief: "true" }).catch((error: unknown) => problemOf(error).status);
    this.asking = false;
    if (this.bug.value !== old) return;
    if (typeof news === "number") {
      if (news === 404) this.bug.set({ ...old, dead: true });
      return;
    }
    // An answer that the mirror has overtaken is good enough only for a bug that was lost track of.
    const astray = Math.abs(news.x - this.at.x) + Math.abs(news.y - this.at.y);
    if (astray > Math.max(0, this.at.tick - news.tick)) this.at = { ...news, way: -1 };
    this.bug.set({ ...old, ...news });
  }
}
