import { useLayoutEffect, useRef } from "preact/hooks";
import type { MapSummary } from "../api/types.gen";
import { useAddress } from "../shell/address";
import { NumberField } from "../ui/fields";
import { fixed } from "../ui/format";
import { clamp } from "../ui/grid";
import { Card } from "../ui/layout";
import type { Camera, Land } from "./camera";

/** With no map it is the first, and with no cell the middle. The zoom is in pixels a cell. */
const usualPlace = { map: "", x: -1, y: -1, zoom: 12 };
export type Place = typeof usualPlace;

export const landsOf = (maps: MapSummary[]): Land[] =>
  maps.map(({ name, width, height }, index) => ({ index, name, width, height }));

/** A moving camera's place goes into the address this often. */
const writeEvery = 400;

/** Keeps the camera and the address in step, whichever of them moves. */
export function usePlace(camera: Camera, lands: [Land, ...Land[]]) {
  const [given, change] = useAddress(usualPlace);
  const land = lands.find(({ name }) => name.toLowerCase() === given.map.toLowerCase()) ?? lands[0];
  const cell = (at: number, size: number) => (at < 0 ? Math.floor(size / 2) : Math.floor(at) % size);
  const place: Place = { map: land.name, x: cell(given.x, land.width), y: cell(given.y, land.height), zoom: given.zoom };
  const key = ({ map, x, y, zoom }: Place) => JSON.stringify([map, x, y, zoom]);
  const agreed = useRef("");

  useLayoutEffect(() => {
    if (agreed.current === key(place) && camera.land.width === land.width && camera.land.height === land.height) return;
    agreed.current = key(place);
    camera.show(land, place, place.zoom);
  }, [key(place), land.width, land.height]);

  useLayoutEffect(() => {
    let timer: number | undefined;
    const write = () => {
      timer = undefined;
      const now = { map: camera.land.name, ...camera.cellAt(), zoom: Number(camera.zoom.toPrecision(3)) };
      if (key(now) === agreed.current) return;
      agreed.current = key(now);
      change(now);
    };
    const stop = camera.moved.listen(() => {
      timer ??= setTimeout(write, writeEvery);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [camera]);
  return { land, place, go: (to: Partial<Place>) => change({ ...place, ...to }) };
}

export function Jump({ land, place, go }: ReturnType<typeof usePlace>) {
  const field = (axis: "x" | "y", label: string, size: number) => (
    <NumberField
      label={label}
      hint={`0 to ${fixed(size - 1)}`}
      value={place[axis]}
      min={0}
      max={size - 1}
      onChange={(at) => go({ [axis]: clamp(Math.round(at), 0, size - 1) })}
    />
  );
  return (
    <Card title="Go to">
      <div class="fields">
        {field("x", "Across", land.width)}
        {field("y", "Down", land.height)}
      </div>
    </Card>
  );
}
