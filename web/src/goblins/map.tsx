import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useDark } from "../ui/colours";
import { fixed } from "../ui/format";
import { arrows, clamp, wrap } from "../ui/grid";
import { Icon } from "../ui/icon";
import { cellsOf, type Film, type Frame, kindOf, ownerOf, populationOf, village } from "./film";
import { paint } from "./paint";
import { Tribe } from "./tribe";
import { cellAt, type Place, type View, viewOf, within } from "./view";

interface Props {
  film: Film;
  frame: Frame;
  chosen: number;
  choose: (tribe: number) => void;
  playing: boolean;
  /** What stands between the map and its key. */
  children: ComponentChildren;
}

const fewestColumns = 7;

export function WorldMap({ film, frame, chosen, choose, playing, children }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const [lens, setLens] = useState({ zoom: 1, centre: { x: 0, y: 0 } });
  const [pinned, setPinned] = useState<Place>();
  const [hovered, setHovered] = useState<Place>();
  const grip = useRef<{ x: number; y: number; centre: Place; moved: boolean }>(undefined);
  const deepest = 2 ** Math.max(Math.floor(Math.log2(film.width / fewestColumns)), 0);
  const { zoom } = lens;
  const view = viewOf(film, zoom, lens.centre);
  const middle = cellAt(film, view, view.columns >> 1, view.rows >> 1);
  const home = film.tribes[chosen];

  useLayoutEffect(() => {
    const sizes = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (canvas.current) sizes.observe(canvas.current);
    return () => sizes.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (canvas.current && width > 0) paint(canvas.current, width, { film, frame, view, chosen });
  }, [frame, width, chosen, view.x, view.y, view.columns, useDark()]);
  useEffect(() => {
    if (home && !within(film, view, home)) setLens({ zoom, centre: home });
  }, [home]);

  const zoomBy = (factor: number) =>
    setLens({ zoom: clamp(zoom * factor, 1, deepest), centre: pinned ?? (zoom === 1 ? home : undefined) ?? middle });
  const under = ({ offsetX, offsetY }: MouseEvent) => {
    const cell = (offset: number, cells: number) => clamp(Math.floor((offset * view.columns) / width), 0, cells - 1);
    return cellAt(film, view, cell(offsetX, view.columns), cell(offsetY, view.rows));
  };
  const chooseAt = ({ x, y }: Place) => {
    const owner = ownerOf(cellsOf(frame)[y * film.width + x] ?? 0);
    choose(owner === chosen ? -1 : owner);
  };
  const point = (event: PointerEvent) => {
    const held = event.buttons > 0 && grip.current;
    if (held && zoom > 1) {
      const cells = (pixels: number) => Math.round((pixels * view.columns) / width);
      held.moved ||= Math.hypot(event.x - held.x, event.y - held.y) > 6;
      if (held.moved)
        setLens({ zoom, centre: { x: held.centre.x - cells(event.x - held.x), y: held.centre.y - cells(event.y - held.y) } });
    } else if (event.pointerType !== "touch") setHovered(under(event));
  };
  const press = (event: KeyboardEvent) => {
    const [arrow, stride] = [arrows[event.key], event.shiftKey ? 5 : 1];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const next = pinned
        ? { x: wrap(pinned.x + stride * arrow[0], film.width), y: wrap(pinned.y + stride * arrow[1], film.height) }
        : (home ?? middle);
      setPinned(next);
      setHovered(undefined);
      if (!within(film, view, next)) setLens({ zoom, centre: next });
    } else if (event.key === "Enter" && pinned) chooseAt(pinned);
    else if (event.key === "Escape") setPinned(undefined);
    else if ("+=-".includes(event.key)) zoomBy(event.key === "-" ? 0.5 : 2);
    else return;
    event.preventDefault();
  };

  const cell = hovered ?? pinned;
  return (
    <>
      <div class="atlas" style={{ "--shape": String(film.width / film.height) }}>
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: an application takes the arrow keys */}
        <canvas
          ref={canvas}
          role="application"
          tabIndex={0}
          aria-label="Map. Arrow keys read its cells, Enter picks a cell's tribe, plus and minus zoom."
          class={zoom > 1 ? "zoomed" : undefined}
          style={{ aspectRatio: `${view.columns} / ${view.rows}` }}
          onKeyDown={press}
          onPointerDown={(event) => {
            grip.current = { x: event.x, y: event.y, centre: middle, moved: false };
            event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerMove={point}
          onPointerLeave={() => setHovered(undefined)}
          onClick={(event) => {
            const cell = under(event);
            if (!grip.current?.moved) setPinned(cell.x === pinned?.x && cell.y === pinned.y ? undefined : cell);
            grip.current = undefined;
          }}
          onDblClick={(event) => chooseAt(under(event))}
        />
        <div role="status" aria-live={playing ? "off" : "polite"}>
          {cell && <Readout {...{ film, frame, view, cell }} />}
        </div>
      </div>
      {children}
      <div class="legend">
        <div class="quiet small">
          <p class="key">
            {["village", "colony", "scorched", "wilderness"].map((kind, i) => (
              <span key={kind}>
                <i class={`swatch ${kind}`} />
                {["Village, deeper when fuller", "Colony", "Scorched earth", "Wilderness"][i]}
              </span>
            ))}
          </p>
          <p>Point at a cell, tap it, or use the arrow keys. A double click picks its tribe. The map's edges join.</p>
        </div>
        <button type="button" aria-label="Zoom out" aria-disabled={zoom === 1} onClick={() => zoomBy(0.5)}>
          <Icon path="M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L21 21M7.5 10.5h6" />
        </button>
        <button type="button" aria-label="Zoom in" aria-disabled={zoom === deepest} onClick={() => zoomBy(2)}>
          <Icon path="M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L21 21M7.5 10.5h6M10.5 7.5v6" />
        </button>
      </div>
    </>
  );
}

/** Rings a cell, and gives its numbers on whichever side has more room. */
function Readout({ film, frame, view, cell }: { film: Film; frame: Frame; view: View; cell: Place }) {
  const place = within(film, view, cell);
  if (!place) return null;
  const bits = cellsOf(frame)[cell.y * film.width + cell.x] ?? 0;
  const [tribe, progress] = [film.tribes[ownerOf(bits)], frame.tribes[ownerOf(bits)]];
  const [x, y, width, height] = [place.x / view.columns, place.y / view.rows, 1 / view.columns, 1 / view.rows];
  const share = (part: number) => `${100 * part}%`;
  const side = y < 0.4 ? { top: share(y + height) } : { bottom: share(1 - y) };
  return (
    <>
      <i class="ring" style={{ left: share(x), top: share(y), width: share(width), height: share(height) }} />
      <div class="readout" style={{ ...side, left: share(x + width / 2), translate: share(-x - width / 2) }}>
        {tribe && (
          <b>
            <Tribe name={tribe.name} colour={tribe.colour} />
          </b>
        )}
        <p>
          {["Wilderness", "Scorched earth", "Colony", "Village"][kindOf(bits)]} at {cell.x}, {cell.y}
        </p>
        {progress && (
          <>
            <p>
              Population <b>{fixed(populationOf(bits), 2)}</b>
              {kindOf(bits) === village && ` of ${fixed(progress.cap)}`}
            </p>
            <p class="quiet">
              Levels: civil {progress.civil_level}, military {progress.military_level}
            </p>
          </>
        )}
      </div>
    </>
  );
}
