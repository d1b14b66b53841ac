import { useLayoutEffect, useRef } from "preact/hooks";
import type { WorldMapSummary } from "../api/types.gen";
import { usePageInputs } from "../shell/page-inputs";
import { NumberField } from "../ui/fields";
import { formatFixed } from "../ui/format";
import { clamp } from "../ui/grid";
import { Card } from "../ui/layout";
import type { Camera, MapInfo } from "./camera";

/** The inputs in the page's URL. The default is the centre of the first map. The zoom is in pixels per cell. */
const defaultPosition = { map: "", x: -1, y: -1, zoom: 12 };
type Position = typeof defaultPosition;

export const toMapInfos = (maps: WorldMapSummary[]): MapInfo[] =>
  maps.map(({ name, width, height }, index) => ({ index, name, width, height }));

/** While the camera moves, its position is written to the URL at this interval in milliseconds. */
const urlUpdateInterval = 400;

/** Keeps the camera and the URL in sync, in both directions. */
export function usePosition(camera: Camera, mapInfos: [MapInfo, ...MapInfo[]]) {
  const [given, change] = usePageInputs(defaultPosition);
  const mapInfo = mapInfos.find(({ name }) => name.toLowerCase() === given.map.toLowerCase()) ?? mapInfos[0];
  const cell = (at: number, size: number) => (at < 0 ? Math.floor(size / 2) : Math.floor(at) % size);
  const position: Position = {
    map: mapInfo.name,
    x: cell(given.x, mapInfo.width),
    y: cell(given.y, mapInfo.height),
    zoom: given.zoom,
  };
  const key = ({ map, x, y, zoom }: Position) => JSON.stringify([map, x, y, zoom]);
  const syncedKey = useRef("");

  useLayoutEffect(() => {
    if (
      syncedKey.current === key(position) &&
      camera.mapInfo.width === mapInfo.width &&
      camera.mapInfo.height === mapInfo.height
    ) {
      return;
    }
    syncedKey.current = key(position);
    camera.show(mapInfo, position, position.zoom);
  }, [key(position), mapInfo.width, mapInfo.height]);

  useLayoutEffect(() => {
    let timer: number | undefined;
    const write = () => {
      timer = undefined;
      const now = { map: camera.mapInfo.name, ...camera.cellAt(), zoom: Number(camera.zoom.toPrecision(3)) };
      if (key(now) === syncedKey.current) return;
      syncedKey.current = key(now);
      change(now);
    };
    const stop = camera.moved.subscribe(() => {
      timer ??= setTimeout(write, urlUpdateInterval);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [camera]);
  return { mapInfo, position, go: (to: Partial<Position>) => change({ ...position, ...to }) };
}

export function GoToCard({ mapInfo, position, go }: ReturnType<typeof usePosition>) {
  const field = (axis: "x" | "y", label: string, size: number) => (
    <NumberField
      label={label}
      hint={`0 to ${formatFixed(size - 1)}`}
      value={position[axis]}
      min={0}
      max={size - 1}
      onChange={(at) => go({ [axis]: clamp(Math.round(at), 0, size - 1) })}
    />
  );
  return (
    <Card title="Go to">
      <div class="fields">
        {field("x", "Across", mapInfo.width)}
        {field("y", "Down", mapInfo.height)}
      </div>
    </Card>
  );
}
