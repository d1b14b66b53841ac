import type { JSX } from "preact";

const fir = "M0-46 18-16H9L27 10H14L34 34H5V46H-5V34H-34L-14 10H-27L-9-16H-18Z";
const grain = "M0 0C4-14 14-20 27-22 26-8 16 0 0 0Z";
const brick = (x: number, y: number) => <rect x={x - 16} y={y} width="32" height="21" rx="3" />;

/** Each icon fits within 50 units of the origin. Their shapes differ, so that they can be told apart without colour. */
const drawings: Record<string, () => JSX.Element> = {
  wood: () => (
    <g fill="#1c5a33">
      <path d={fir} transform="translate(-33 12) scale(.7)" fill="#2b7443" />
      <path d={fir} transform="translate(33 12) scale(.7)" fill="#2b7443" />
      <path d={fir} />
    </g>
  ),
  sheep: () => (
    <>
      <path d="M-24 18V42M12 18V42" stroke-width="8" />
      <path
        d="M-36 14A15 15 0 0 1-34-16 17 17 0 0 1-6-25 17 17 0 0 1 23-17 16 16 0 0 1 24 15 17 17 0 0 1-5 23 19 19 0 0 1-36 14Z"
        fill="#fff"
      />
      <path d="M22-22C36-32 52-12 49-1 46 8 24 2 22-22L13-14" fill="#2d2620" />
    </>
  ),
  wheat: () => (
    <g fill="#fff3bd" transform="rotate(28)">
      <path d="M0 52V-20" stroke-width="5" />
      {[34, 12, -10].flatMap((y) =>
        [1, -1].map((side) => <path key={`${y} ${side}`} d={grain} transform={`translate(0 ${y}) scale(${side} 1)`} />),
      )}
      <path d="M0-18C-11-29-9-41 0-52 9-41 11-29 0-18Z" />
    </g>
  ),
  brick: () => (
    <g fill="#ad3b21">
      {brick(0, -34)}
      {brick(-18, -9)}
      {brick(18, -9)}
      {brick(-36, 16)}
      {brick(0, 16)}
      {brick(36, 16)}
    </g>
  ),
  ore: () => (
    <>
      <path d="M-52 36-10-40 14 0 26-16 54 36Z" fill="#586074" />
      <path d="M-10-40 7-12-4-17-11-6-18-16-26-11Z" fill="#fff" />
    </>
  ),
  desert: () => (
    <>
      <path
        d="M-9 42V14C-26 14-33 6-33-8V-14A7 7 0 0 1-19-14V-8Q-19 0-9 0V-35A9 9 0 0 1 9-35V-10Q19-10 19-18V-24A7 7 0 0 1 33-24V-18C33-4 26 4 9 4V42Z"
        fill="#8aa65a"
      />
      <path d="M-40 43H40" />
    </>
  ),
};

/** A resource's icon, for use inside an SVG drawing. */
export function ResourceIcon({ resource, y = 0, scale = 1 }: { resource: string; y?: number; scale?: number }) {
  return (
    <g class="resource-icon" transform={`translate(0 ${y}) scale(${scale})`}>
      {drawings[resource]?.()}
    </g>
  );
}

/** A resource's icon on its colour, for use in text. */
export function ResourceBadge({ resource }: { resource: string }) {
  return (
    <svg class="badge" viewBox="-66 -66 132 132" data-resource={resource} aria-hidden="true">
      <ResourceIcon resource={resource} />
    </svg>
  );
}
