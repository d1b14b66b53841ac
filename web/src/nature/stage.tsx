import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDark } from "../ui/colours";
import { Icon } from "../ui/icon";
import { Shared, useShared } from "../ui/shared";
import type { Point } from "./camera";
import { listenForGestures, zoomStep } from "./gestures";
import { isReleased, paletteOf } from "./palette";
import { project, type Scene } from "./projector";
import type { Footprint } from "./tools";
import { colourOf, rock, tree } from "./wire";

interface StageProps {
  scene: Scene;
  footprint: Footprint;
  onUse: (cell: Point) => void;
  /** What floats over the map. */
  children: ComponentChildren;
}

/** The map, and the ways to move over it. */
export function Stage(props: StageProps) {
  const { scene, footprint, children } = props;
  const { camera, feed } = scene;
  const canvas = useRef<HTMLCanvasElement>(null);
  const redraw = useRef(() => {});
  const latest = useRef(props);
  latest.current = props;
  const [hover] = useState(() => new Shared<Point | undefined>(undefined));
  const dark = useDark();
  const link = useShared(feed.link);

  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d", { alpha: false });
    if (!pen) return;
    const stop = new AbortController();
    const aim = () => ({ footprint: latest.current.footprint, pixel: hover.value });
    redraw.current = project(pen, scene, paletteOf(dark), aim, stop.signal);
    const point = (pixel?: Point) => {
      hover.set(pixel);
      redraw.current();
    };
    listenForGestures(pen.canvas, camera, { hover: point, use: (cell) => latest.current.onUse(cell) }, stop.signal);
    const sizes = new ResizeObserver(() => camera.resize(pen.canvas.clientWidth, pen.canvas.clientHeight));
    sizes.observe(pen.canvas);
    return () => {
      stop.abort();
      sizes.disconnect();
    };
  }, [dark]);
  useLayoutEffect(() => redraw.current(), [footprint]);

  return (
    <section class="stage" aria-label="The world" data-link={link}>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: the role hands a screen reader's keys to the map */}
      <canvas
        ref={canvas}
        role="application"
        tabIndex={0}
        aria-label="The map"
        aria-describedby="map-keys"
        onFocus={() => redraw.current()}
        onBlur={() => redraw.current()}
      />
      {children}
      <p id="map-keys" class="chip keys">
        Arrows move, by one cell with Shift. Plus and minus zoom. Enter uses the tool.
      </p>
      <Readout scene={scene} hover={hover} />
      <div class="zooms">
        <IconButton label="Zoom in" path="M12 5v14M5 12h14" onClick={() => camera.zoomBy(zoomStep)} />
        <IconButton label="Zoom out" path="M5 12h14" onClick={() => camera.zoomBy(1 / zoomStep)} />
        <IconButton label="Show the whole map" path="M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5" onClick={() => camera.showAll()} />
      </div>
    </section>
  );
}

export function IconButton({ label, path, onClick }: { label: string; path: string; onClick: () => void }) {
  return (
    <button type="button" class="square" aria-label={label} title={label} onClick={onClick}>
      <Icon path={path} />
    </button>
  );
}

function describe(cell: number): string {
  const bug = isReleased(colourOf(cell)) ? "a player's bug" : "a bug";
  if (colourOf(cell)) return cell & tree ? `${bug} on a tree` : bug;
  return cell & rock ? "a rock" : cell & tree ? "a tree" : "bare";
}

/** Says what is pointed at. */
function Readout({ scene: { camera, feed }, hover }: { scene: Scene; hover: Shared<Point | undefined> }) {
  useShared(feed.heard);
  useShared(camera.moved);
  const { x, y } = camera.cellAt(useShared(hover));
  const cell = feed.mirror.map === camera.land.index ? feed.mirror.at(x, y) : undefined;
  return (
    <p class="chip readout" aria-live={feed.status.value?.paused ? "polite" : "off"}>
      {`${x}, ${y}${cell === undefined ? "" : `: ${describe(cell)}`}`}
    </p>
  );
}
