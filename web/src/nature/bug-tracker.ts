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
  dead?: boolean;
}

/** The bug that is being inspected. Between responses from the server, its position is tracked in the mirror. */
export class BugTracker {
  readonly bug = new Observable<TrackedBug | undefined>(undefined);
  private at = { x: 0, y: 0, tick: 0, direction: -1 };
  private refreshing = false;
  private lastRefresh = 0;

  constructor(
    private readonly stream: WorldStream,
    private readonly camera: Camera,
  ) {}

  private static search(mapInfo: MapInfo, query: Record<string, string | number>): Promise<WorldBug> {
    const texts = Object.entries(query).map(([key, value]) => [key, String(value)]);
    return fetchJson<WorldBug>(`GET /world/maps/${encodeURIComponent(mapInfo.name)}/bug?${new URLSearchParams(texts)}`);
  }

  /** Starts to track the nearest bug that matches a query, and returns it if there is one. */
  async pick(mapInfo: MapInfo, query: Record<string, string | number>): Promise<WorldBug | undefined> {
    try {
      const bug = await BugTracker.search(mapInfo, query);
      this.at = { ...bug, direction: -1 };
      this.camera.following = true;
      this.bug.set({ ...bug, mapInfo });
      return bug;
    } catch (error) {
      if (toProblem(error).status !== 404) throw error;
    }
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
    if (!bug || bug.dead || bug.mapInfo.index !== this.camera.mapInfo.index) return undefined;
    const [dx, dy] = directions[this.at.direction] ?? [0, 0];
    return { x: this.at.x - dx * remaining, y: this.at.y - dy * remaining };
  }

  /** Updates the bug's position. Call it after each message from the stream. */
  update(): void {
    const { mirror, status } = this.stream;
    const bug = this.bug.value;
    if (!bug || bug.dead) return;
    const found =
      mirror.map === bug.mapInfo.index && mirror.tick > this.at.tick ? this.track(bug.lineage.colour) : undefined;
    this.at = { ...(found ?? { ...this.at, direction: -1 }), tick: Math.max(mirror.tick, this.at.tick) };
    const isDue = status.value?.paused || performance.now() - this.lastRefresh > refreshInterval;
    if (mirror.tick !== bug.tick && isDue) void this.refresh(bug);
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

  private async refresh(old: TrackedBug): Promise<void> {
    if (this.refreshing) return;
    this.refreshing = true;
    this.lastRefresh = performance.now();
    const response = await BugTracker.search(old.mapInfo, { id: old.id, brief: "true" }).catch(
      (error: unknown) => toProblem(error).status,
    );
    this.refreshing = false;
    if (this.bug.value !== old) return;
    if (typeof response === "number") {
      if (response === 404) this.bug.set({ ...old, dead: true });
      return;
    }
    // The response may be older than the mirror. Use its position only if the tracked one is too far away to be
    // right.
    const distance = Math.abs(response.x - this.at.x) + Math.abs(response.y - this.at.y);
    if (distance > Math.max(0, this.at.tick - response.tick)) this.at = { ...response, direction: -1 };
    this.bug.set({ ...old, ...response });
  }
}
