import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatFixed } from "../ui/format";
import { arrowSteps, clamp, wrap } from "../ui/grid";
import { Icon } from "../ui/icon";
import { useDark } from "../ui/theme";
import { drawMap } from "./draw-map";
import { cellsOf, type Frame, kindOf, ownerOf, populationOf, type Replay, village } from "./replay";
import { TribeName } from "./tribe";
import { cellAt, type Point, positionInView, type View, viewOf } from "./view";

interface Props {
  replay: Replay;
  frame: Frame;
  selected: number;
  select: (tribe: number) => void;
  playing: boolean;
  /** Shown between the map and its legend. */
  children: ComponentChildren;
}

/** Zooming in stops before fewer columns than this are visible. */
const minColumns = 7;

const legend = [
  ["village", "Village (darker when fuller)"],
  ["colony", "Colony"],
  ["scorched", "Scorched earth"],
  ["wilderness", "Wilderness"],
];

export function WorldMap({ replay, frame, selected, select, playing, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const [camera, setCamera] = useState({ zoom: 1, centre: { x: 0, y: 0 } });
  const [pinned, setPinned] = useState<Point>();
  const [hovered, setHovered] = useState<Point>();
  const dragStart = useRef<{ x: number; y: number; centre: Point; moved: boolean }>(undefined);
  const maxZoom = 2 ** Math.max(Math.floor(Math.log2(replay.width / minColumns)), 0);
  const { zoom } = camera;
  const view = viewOf(replay, zoom, camera.centre);
  const middle = cellAt(replay, view, view.columns >> 1, view.rows >> 1);
  const home = replay.tribes[selected];

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (canvas.current) observer.observe(canvas.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (canvas.current && width > 0) drawMap(canvas.current, width, { replay, frame, view, selected });
  }, [frame, width, selected, view.x, view.y, view.columns, useDark()]);
  useEffect(() => {
    if (home && !positionInView(replay, view, home)) setCamera({ zoom, centre: home });
  }, [home]);

  const zoomBy = (factor: number) => {
    const centre = pinned ?? (zoom === 1 ? home : undefined) ?? middle;
    setCamera({ zoom: clamp(zoom * factor, 1, maxZoom), centre });
  };
  const cellUnder = ({ offsetX, offsetY }: MouseEvent) => {
    const cell = (offset: number, cells: number) => clamp(Math.floor((offset * view.columns) / width), 0, cells - 1);
    return cellAt(replay, view, cell(offsetX, view.columns), cell(offsetY, view.rows));
  };
  const selectTribeAt = ({ x, y }: Point) => {
    const owner = ownerOf(cellsOf(frame)[y * replay.width + x] ?? 0);
    select(owner === selected ? -1 : owner);
  };
  const handlePointerMove = (event: PointerEvent) => {
    const drag = event.buttons > 0 && dragStart.current;
    if (drag && zoom > 1) {
      const cells = (pixels: number) => Math.round((pixels * view.columns) / width);
      drag.moved ||= Math.hypot(event.x - drag.x, event.y - drag.y) > 6;
      if (!drag.moved) return;
      const x = drag.centre.x - cells(event.x - drag.x);
      const y = drag.centre.y - cells(event.y - drag.y);
      setCamera({ zoom, centre: { x, y } });
    } else if (event.pointerType !== "touch") setHovered(cellUnder(event));
  };
  const handleKey = (event: KeyboardEvent) => {
    const arrow = arrowSteps[event.key];
    const stride = event.shiftKey ? 5 : 1;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const next = pinned
        ? { x: wrap(pinned.x + stride * arrow[0], replay.width), y: wrap(pinned.y + stride * arrow[1], replay.height) }
        : (home ?? middle);
      setPinned(next);
      setHovered(undefined);
      if (!positionInView(replay, view, next)) setCamera({ zoom, centre: next });
    } else if (event.key === "Enter" && pinned) selectTribeAt(pinned);
    else if (event.key === "Escape") setPinned(undefined);
    else if ("+=-".includes(event.key)) zoomBy(event.key === "-" ? 0.5 : 2);
    else return;
    event.preventDefault();
  };

  const cell = hovered ?? pinned;
  return (
    <>
      <div class="world-map" style={{ "--aspect-ratio": String(replay.width / replay.height) }}>
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: this role makes screen readers pass the arrow keys to the map */}
        <canvas
          ref={canvas}
          role="application"
          tabIndex={0}
          aria-label="Map. Arrow keys read its cells, Enter selects a cell's tribe, plus and minus zoom."
          class={zoom > 1 ? "zoomed" : undefined}
          style={{ aspectRatio: `${view.columns} / ${view.rows}` }}
          onKeyDown={handleKey}
          onPointerDown={(event) => {
            dragStart.current = { x: event.x, y: event.y, centre: middle, moved: false };
            event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerMove={handlePointerMove}
          onPointerLeave={() => setHovered(undefined)}
          onClick={(event) => {
            const cell = cellUnder(event);
            if (!dragStart.current?.moved) setPinned(cell.x === pinned?.x && cell.y === pinned.y ? undefined : cell);
            dragStart.current = undefined;
          }}
          onDblClick={(event) => selectTribeAt(cellUnder(event))}
        />
        <div role="status" aria-live={playing ? "off" : "polite"}>
          {cell && <CellInfo {...{ replay, frame, view, cell }} />}
        </div>
      </div>
      {children}
      <div class="legend">
        <div class="muted small">
          <p class="legend-items">
            {legend.map(([kind, name]) => (
              <span key={kind}>
                <i class={`swatch ${kind}`} />
                {name}
              </span>
            ))}
          </p>
          <p>
            Point at a cell, tap it, or use the arrow keys. Double-click to select its tribe. The map wraps around at
            its edges.
          </p>
        </div>
        <button type="button" aria-label="Zoom out" aria-disabled={zoom === 1} onClick={() => zoomBy(0.5)}>
          <Icon path="M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L21 21M7.5 10.5h6" />
        </button>
        <button type="button" aria-label="Zoom in" aria-disabled={zoom === maxZoom} onClick={() => zoomBy(2)}>
          <Icon path="M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L21 21M7.5 10.5h6M10.5 7.5v6" />
        </button>
      </div>
    </>
  );
}

/** Outlines a cell, and shows its figures above or below it, wherever there is more room. */
function CellInfo({ replay, frame, view, cell }: { replay: Replay; frame: Frame; view: View; cell: Point }) {
  const place = positionInView(replay, view, cell);
  if (!place) return null;
  const bits = cellsOf(frame)[cell.y * replay.width + cell.x] ?? 0;
  const tribe = replay.tribes[ownerOf(bits)];
  const progress = frame.tribes[ownerOf(bits)];
  const x = place.x / view.columns;
  const y = place.y / view.rows;
  const width = 1 / view.columns;
  const height = 1 / view.rows;
  const share = (part: number) => `${100 * part}%`;
  const side = y < 0.4 ? { top: share(y + height) } : { bottom: share(1 - y) };
  return (
    <>
      <i class="cell-outline" style={{ left: share(x), top: share(y), width: share(width), height: share(height) }} />
      <div class="cell-info" style={{ ...side, left: share(x + width / 2), translate: share(-x - width / 2) }}>
        {tribe && (
          <b>
            <TribeName name={tribe.name} colour={tribe.colour} />
          </b>
        )}
        <p>
          {["Wilderness", "Scorched earth", "Colony", "Village"][kindOf(bits)]} at {cell.x}, {cell.y}
        </p>
        {progress && (
          <>
            <p>
              Population <b>{formatFixed(populationOf(bits), 2)}</b>
              {kindOf(bits) === village && ` of ${formatFixed(progress.cap)}`}
            </p>
            <p class="muted">
              Levels: civil {progress.civil_level}, military {progress.military_level}
            </p>
          </>
        )}
      </div>
    </>
  );
}
