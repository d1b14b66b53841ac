import type { ComponentChildren } from "preact";
import { capitalise } from "../ui/format";
import type { EnteredBoard } from "./entered-board";
import type { Hex } from "./geometry";
import { ResourceBadge } from "./resource-icon";

interface KeyProps {
  name: string;
  /** How many of this piece are left in the box. The key still works at 0, because a board may differ from the box. */
  left: number;
  pressed: boolean;
  disabled?: boolean;
  onPress: () => void;
  children: ComponentChildren;
}

function Key({ name, left, pressed, disabled, onPress, children }: KeyProps) {
  const remaining = left < 0 ? `${-left} extra` : `${left} left`;
  return (
    <button
      type="button"
      aria-label={`${name}, ${remaining}`}
      aria-pressed={pressed}
      disabled={disabled}
      data-left={Math.sign(left)}
      onClick={onPress}
    >
      {children} <small>{remaining}</small>
    </button>
  );
}

const countWhere = <T,>(items: T[], counts: (item: T) => boolean) => items.filter(counts).length;

interface TileKeypadProps {
  entered: EnteredBoard;
  hex: Hex;
  onPick: (pieces: Pick<Hex, "resource" | "number">) => void;
}

/** Buttons that set a hex's resource and number. */
export function TileKeypad({ entered, hex, onPick }: TileKeypadProps) {
  return (
    <div class="keypad">
      <div class="resources">
        {entered.box.tiles.map(({ resource, count }) => (
          <Key
            key={resource}
            name={capitalise(resource)}
            left={count - countWhere(entered.hexes, (hex) => hex.resource === resource)}
            pressed={hex.resource === resource}
            onPress={() => onPick({ resource })}
          >
            <ResourceBadge resource={resource} />
          </Key>
        ))}
      </div>
      <div class="numbers">
        {entered.box.numbers.map(({ number, count, pips }) => (
          <Key
            key={number}
            name={String(number)}
            left={count - countWhere(entered.hexes, (hex) => hex.number === number)}
            pressed={hex.number === number}
            disabled={!entered.takesNumber(hex.resource)}
            onPress={() => onPick({ number })}
          >
            <b data-pips={pips}>{number}</b>
          </Key>
        ))}
      </div>
    </div>
  );
}

interface HarbourKeypadProps {
  entered: EnteredBoard;
  kind: string;
  onPick: (kind: string) => void;
}

/** Buttons that set a harbour's kind. */
export function HarbourKeypad({ entered, kind: currentKind, onPick }: HarbourKeypadProps) {
  const rates = new Map(entered.box.harbours.map(({ kind, rate }) => [kind, rate]));
  // List the kinds in the same order as the tile keypad, and then the others.
  const resources = entered.box.tiles.map((pile) => pile.resource).filter((kind) => rates.has(kind));
  const kinds = new Set([...resources, ...rates.keys()]);
  return (
    <div class="keypad">
      <div class="resources">
        {[...kinds].map((kind) => {
          const isKind = (harbour: { kind: string }) => harbour.kind === kind;
          return (
            <Key
              key={kind}
              name={`${rates.get(kind)} ${kind}`}
              left={countWhere(entered.box.harbours, isKind) - countWhere(entered.harbours, isKind)}
              pressed={kind === currentKind}
              onPress={() => onPick(kind)}
            >
              {kind === "any" ? <b>{rates.get(kind)}</b> : <ResourceBadge resource={kind} />}
            </Key>
          );
        })}
      </div>
    </div>
  );
}
