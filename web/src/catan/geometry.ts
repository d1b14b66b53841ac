import type { CatanboardsHarbour, CatanboardsHex, CatanPoint } from "../api/types.gen";
import { arrows } from "../ui/grid";

/** A hex that is still being entered may lack its resource or its number. */
export type Hex = Pick<CatanboardsHex, "at"> & Partial<CatanboardsHex>;

export interface Layout {
  hexes: Hex[];
  harbours: CatanboardsHarbour[];
}

/** Where one of the server's points is drawn. A hex's side is 100 long. */
export const placeOf = ({ x, y }: CatanPoint): CatanPoint => ({ x: x * 50 * Math.sqrt(3), y: y * 50 });

export const moveTo = ({ x, y }: CatanPoint) => `translate(${x} ${y})`;

export const hexagon = "M0-100 86.6-50V50L0 100-86.6 50V-50Z";
export const harbourRadius = 46;

/** Where a harbour floats, and the bearing in degrees from its hex. */
export function mooringOf(harbour: CatanboardsHarbour, hexes: Hex[]): CatanPoint & { bearing: number } {
  const reach = 0.86;
  const [land, water] = [placeOf(hexes[harbour.hex - 1]?.at ?? harbour.at), placeOf(harbour.at)];
  const [x, y] = [water.x - land.x, water.y - land.y];
  return { x: land.x + reach * x, y: land.y + reach * y, bearing: (Math.atan2(y, x) * 180) / Math.PI };
}

/** The centres of the hexes, and then of the harbours. */
export const spotsOf = ({ hexes, harbours }: Layout) => [
  ...hexes.map((hex) => ({ ...placeOf(hex.at), radius: 86 })),
  ...harbours.map((harbour) => ({ ...mooringOf(harbour, hexes), radius: harbourRadius + 12 })),
];

export function boundsOf(layout: Layout) {
  const room = spotsOf(layout).map((spot, i) => ({ ...spot, radius: i < layout.hexes.length ? 130 : spot.radius }));
  const [left, top] = [Math.min(...room.map((s) => s.x - s.radius)), Math.min(...room.map((s) => s.y - s.radius))];
  const [right, bottom] = [Math.max(...room.map((s) => s.x + s.radius)), Math.max(...room.map((s) => s.y + s.radius))];
  const [width, height] = [right - left, bottom - top];
  return { left, top, width, height, viewBox: `${left} ${top} ${width} ${height}` };
}

/** The spot that an arrow key leads to, or -1. */
export function stepFrom(from: CatanPoint, key: string, spots: CatanPoint[]): number {
  const [east, south] = arrows[key] ?? [0, 0];
  const costs = spots.map((spot) => {
    const [x, y] = [spot.x - from.x, spot.y - from.y];
    const [ahead, aside] = [x * east + y * south, Math.abs(x * south - y * east)];
    return ahead > 1 ? ahead + 1.2 * aside : Number.POSITIVE_INFINITY;
  });
  return costs.some(Number.isFinite) ? costs.indexOf(Math.min(...costs)) : -1;
}

/** A tile as players name it, such as "ore 8". */
export const nameOf = (hex: Hex) => [hex.resource, hex.number].filter(Boolean).join(" ") || "empty";
