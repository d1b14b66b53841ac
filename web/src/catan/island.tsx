import type { ComponentChildren } from "preact";
import type { CatanHarbour } from "../api/types.gen";
import {
  boundsOf,
  type Hex,
  harbourPosition,
  harbourRadius,
  hexagon,
  type Layout,
  toSvgPoint,
  translate,
} from "./geometry";
import { ResourceIcon } from "./resource-icon";

interface IslandProps extends Layout {
  /** A description for screen readers. Leave it out if buttons over the drawing describe it. */
  label?: string;
  /** SVG elements to draw on top, in the units of toSvgPoint. */
  children?: ComponentChildren;
}

/** Draws a board as SVG. */
export function Island({ hexes, harbours, label, children }: IslandProps) {
  const outlines = (kind: string) => (
    <g class={kind}>
      {hexes.map(({ at }) => (
        <path key={translate(at)} d={hexagon} transform={translate(toSvgPoint(at))} />
      ))}
    </g>
  );
  return (
    <svg
      class="island"
      viewBox={boundsOf({ hexes, harbours }).viewBox}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {outlines("shallows")}
      {outlines("shore")}
      {harbours.map((harbour) => (
        <Harbour key={translate(harbour.at)} harbour={harbour} hexes={hexes} />
      ))}
      {hexes.map((hex) => (
        <Tile key={translate(hex.at)} hex={hex} />
      ))}
      {children}
    </svg>
  );
}

function Tile({ hex: { at, resource, number, pips = 0 } }: { hex: Hex }) {
  const isDesert = resource === "desert";
  return (
    <g class="tile" transform={translate(toSvgPoint(at))} data-resource={resource}>
      <path class="land" d={hexagon} transform="scale(.955)" />
      {resource && <path class="bevel" d={hexagon} transform="scale(.9)" />}
      {resource && <ResourceIcon resource={resource} y={isDesert ? 0 : -47} scale={isDesert ? 1 : 0.7} />}
      {number && <Token number={number} pips={pips} />}
    </g>
  );
}

/** A number token. The 6 and 8 are light on dark, so that they also stand out when printed in grey. */
function Token({ number, pips }: { number: number; pips: number }) {
  return (
    <g class="token" data-pips={pips} transform="translate(0 33)">
      <circle class="face" r="42" />
      <text y="11">{number}</text>
      {Array.from({ length: pips }, (_, i) => (
        <circle key={i} cx={11 * i - 5.5 * (pips - 1)} cy="23" r="4.2" />
      ))}
    </g>
  );
}

/** A harbour, with a pier to each of the two corners that can use it. */
function Harbour({ harbour, hexes }: { harbour: CatanHarbour; hexes: Hex[] }) {
  const position = harbourPosition(harbour, hexes);
  const isGeneric = harbour.kind === "any";
  return (
    <g class="harbour" transform={translate(position)} data-resource={harbour.kind}>
      <path class="pier" d="M-62-50 0-14M-62 50 0 14" transform={`rotate(${position.bearing})`} />
      <circle r={harbourRadius} />
      <ResourceIcon resource={harbour.kind} y={-15} scale={0.48} />
      <text y={isGeneric ? 14 : 34} font-size={isGeneric ? 40 : 30}>
        {harbour.rate}
      </text>
    </g>
  );
}

export function Padlock({ hex }: { hex: Hex }) {
  return (
    <g class="padlock" transform={translate(toSvgPoint(hex.at))}>
      <path class="ring" d={hexagon} transform="scale(.93)" />
      <g transform="translate(54 -30)">
        <circle r="27" />
        <path class="shackle" d="M-8-2V-8A8 8 0 0 1 8-8V-2" />
        <rect x="-13" y="-3" width="26" height="19" rx="3" />
      </g>
    </g>
  );
}
