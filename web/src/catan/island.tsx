import type { ComponentChildren } from "preact";
import type { CatanboardsHarbour } from "../api/types.gen";
import { Emblem } from "./emblem";
import { boundsOf, type Hex, harbourRadius, hexagon, type Layout, mooringOf, moveTo, placeOf } from "./geometry";

interface IslandProps extends Layout {
  /** What it shows, unless its buttons say that. */
  label?: string;
  /** Drawn over it, in the units of placeOf. */
  children?: ComponentChildren;
}

export function Island({ hexes, harbours, label, children }: IslandProps) {
  const outlines = (kind: string) => (
    <g class={kind}>
      {hexes.map(({ at }) => (
        <path key={moveTo(at)} d={hexagon} transform={moveTo(placeOf(at))} />
      ))}
    </g>
  );
  return (
    <svg class="island" viewBox={boundsOf({ hexes, harbours }).viewBox} role="img" aria-label={label} aria-hidden={!label}>
      {outlines("shallows")}
      {outlines("shore")}
      {harbours.map((harbour) => (
        <Harbour key={moveTo(harbour.at)} harbour={harbour} hexes={hexes} />
      ))}
      {hexes.map((hex) => (
        <Tile key={moveTo(hex.at)} hex={hex} />
      ))}
      {children}
    </svg>
  );
}

function Tile({ hex: { at, resource, number, pips = 0 } }: { hex: Hex }) {
  const barren = resource === "desert";
  return (
    <g class="tile" transform={moveTo(placeOf(at))} data-resource={resource}>
      <path class="land" d={hexagon} transform="scale(.955)" />
      {resource && <path class="bevel" d={hexagon} transform="scale(.9)" />}
      {resource && <Emblem resource={resource} y={barren ? 0 : -47} scale={barren ? 1 : 0.7} />}
      {number && <Token number={number} pips={pips} />}
    </g>
  );
}

/** The likeliest numbers are light on dark, so that they stand out in grey too. */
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

/** A pier runs to each of the two corners that may use it. */
function Harbour({ harbour, hexes }: { harbour: CatanboardsHarbour; hexes: Hex[] }) {
  const mooring = mooringOf(harbour, hexes);
  const general = harbour.kind === "any";
  return (
    <g class="harbour" transform={moveTo(mooring)} data-resource={harbour.kind}>
      <path class="pier" d="M-62-50 0-14M-62 50 0 14" transform={`rotate(${mooring.bearing})`} />
      <circle r={harbourRadius} />
      <Emblem resource={harbour.kind} y={-15} scale={0.48} />
      <text y={general ? 14 : 34} font-size={general ? 40 : 30}>
        {harbour.rate}
      </text>
    </g>
  );
}

export function Padlock({ hex }: { hex: Hex }) {
  return (
    <g class="padlock" transform={moveTo(placeOf(hex.at))}>
      <path class="ring" d={hexagon} transform="scale(.93)" />
      <g transform="translate(54 -30)">
        <circle r="27" />
        <path class="shackle" d="M-8-2V-8A8 8 0 0 1 8-8V-2" />
        <rect x="-13" y="-3" width="26" height="19" rx="3" />
      </g>
    </g>
  );
}
