import { fetchJson } from "../api/client";
import { toProblem } from "../api/errors";
import type { WorldBug } from "../api/types.gen";
import { Observable } from "../ui/observable";
import type { Camera, MapInfo, Point } from "./camera";
import type { WorldStream } from "./stream";
import { bugColourOf, directions, indexInTile, stepped } from "./tilecodec";

/** The minimum time in milliseconds between requests for the bug's details. */
const refreshInterval = 500;
/** Going to the bug zooms in at least this far. */
const minVisitZoom = 16;

/** The offsets of the cells up to 3 away, with the nearest first. */
const nearby = Array.from({ length: 49 }, (_, i) => ({ x: (i % 7) - 3, y: Math.floor(i / 7) - 3 })).sort(
  (a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y),
);

interface TrackedBug extends WorldBug {
  mapInfo: MapInfo;
  /**
   * Why the bug is not in the world, and the tick at which that was found. A bug can be unborn, or come back to life,
   * because a server that crashed resumes from an earlier tick.
   */
  absence?: { reason: "dead" | "unborn"; tick: number };
}

type BugQuery = Record<string, string | number>;

/** Returns the nearest bug that matches a query, or undefined if there is none. */
async function fetchBug(mapInfo: MapInfo, query: BugQuery, signal?: AbortSignal): Promise<WorldBug | undefined> {
  const params = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
  const route = `GET /world/maps/${encodeURIComponent(mapInfo.name)}/bug?${params}`;
  try {
    return await fetchJson<WorldBug>(route, undefined, signal);
  } catch (error) {
    if (toProblem(error).status !== 404) throw error;
  }
}

/** The bug that is being inspected. Between responses from the server, its position is tracked in the mirror. */
export class BugTracker {
  readonly bug = new Observable<TrackedBug | undefined>(undefined);
  private at = { x: 0, y: 0, tick: 0, direction: -1 };
  private mirrorTick = 0;
  private refreshing = false;
  /** When the bug's details were last requested, and the state of the mirror at that time. */
  private lastRefresh = { time: 0, moment: "" };

  constructor(
    private readonly stream: WorldStream,
    private readonly camera: Camera,
  ) {}

  /** Starts to track the nearest bug that matches a query, and returns it if there is one. */
  async pick(mapInfo: MapInfo, query: BugQuery, signal: AbortSignal): Promise<WorldBug | undefined> {
    const bug = await fetchBug(mapInfo, query, signal);
    signal.throwIfAborted();
    if (!bug) return undefined;
    this.at = { ...bug, direction: -1 };
    this.camera.following = true;
    this.lastRefresh.moment = "";
    this.bug.set({ ...bug, mapInfo });
    this.update(); // the world may have changed while the response was on its way
    return bug;
  }

  /** Moves the camera to the bug, and keeps following it. */
  goTo(): void {
    const { camera, bug } = this;
    if (bug.value) camera.show(bug.value.mapInfo, this.at, Math.max(minVisitZoom, camera.zoom));
    camera.following = true;
  }

  /** Returns where to draw the bug's marker, when the bug has this fraction of its step still to move. */
  markerPosition(remaining: number): Point | undefined {
    const bug = this.bug.value;
    if (!bug || bug.absence || bug.mapInfo.index !== this.camera.mapInfo.index) return undefined;
    const [dx, dy] = directions[this.at.direction] ?? [0, 0];
    return { x: this.at.x - dx * remaining, y: this.at.y - dy * remaining };
  }

  /** Updates the bug's position. Call it after each message from the stream. */
  update(): void {
    const { mirror, status } = this.stream;
    const wentBack = mirror.tick < this.mirrorTick;
    this.mirrorTick = mirror.tick;
    const bug = this.bug.value;
    if (!bug) return;
    if (wentBack) {
      this.at = { ...this.at, tick: mirror.tick };
      this.lastRefresh.time = 0;
    }
    if (bug.absence?.reason === "dead" && mirror.tick >= bug.absence.tick) return;
    const found =
      mirror.map === bug.mapInfo.index && mirror.tick > this.at.tick ? this.track(bug.lineage.colour) : undefined;
    this.at = { ...(found ?? { ...this.at, direction: -1 }), tick: Math.max(mirror.tick, this.at.tick) };
    const moment = `${mirror.tick} ${mirror.actions}`;
    const isDue = status.value?.paused || performance.now() - this.lastRefresh.time > refreshInterval;
    if (moment !== this.lastRefresh.moment && isDue) void this.refresh(bug, moment);
  }

  /** Finds the bug of this colour that has just left the tracked cell, or else the nearest bug of this colour. */
  private track(colour: number) {
    const { mirror } = this.stream;
    const candidates = nearby
      .map((step) => ({ step, ...this.camera.onMap({ x: this.at.x + step.x, y: this.at.y + step.y }) }))
      .filter(({ x, y }) => bugColourOf(mirror.at(x, y) ?? 0) === colour)
      .map((cell) => ({
        ...cell,
        direction: (mirror.tileAt(cell.x, cell.y)?.poses[indexInTile(cell.x, cell.y)] ?? 0) - stepped,
      }));
    return (
      candidates.find(
        ({ step, direction }) => step.x === directions[direction]?.[0] && step.y === directions[direction]?.[1],
      ) ?? candidates[0]
    );
  }

  private async refresh(old: TrackedBug, moment: string): Promise<void> {
    if (this.refreshing) return;
    this.refreshing = true;
    this.lastRefresh = { time: performance.now(), moment };
    const { tick } = this.stream.mirror;
    try {
      let bug = await fetchBug(old.mapInfo, { id: old.id, brief: "true" });
      // A brief response has no genome and no habits, and both change when the genomes grow.
      if (bug && bug.genes !== old.genes) bug = await fetchBug(old.mapInfo, { id: old.id });
      if (this.bug.value === old) this.setRefreshed(old, bug, tick);
    } catch {
      this.lastRefresh.moment = ""; // the next message from the stream tries again
      return;
    } finally {
      this.refreshing = false;
    }
    this.update(); // a paused world sends no further message, even if it changed during the request
  }

  private setRefreshed(old: TrackedBug, bug: WorldBug | undefined, tick: number): void {
    if (!bug) {
      const isUnborn = old.absence?.reason === "unborn" || (tick < old.tick && tick <= old.born);
      this.bug.set({ ...old, absence: { reason: isUnborn ? "unborn" : "dead", tick } });
      return;
    }
    // The response may be older than the mirror. Use its position only if the tracked one is too far away to be
    // right.
    const distance = Math.abs(bug.x - this.at.x) + Math.abs(bug.y - this.at.y);
    if (distance > Math.max(0, this.at.tick - bug.tick)) this.at = { ...bug, direction: -1 };
    this.bug.set({ ...old, ...bug, absence: undefined });
  }
}
