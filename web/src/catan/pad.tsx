import type { ComponentChildren } from "preact";
import { capital } from "../ui/format";
import { Badge } from "./emblem";
import type { Entry } from "./entry";
import type { Hex } from "./geometry";

interface KeyProps {
  name: string;
  /** How many the box still has. A board may differ from the box, so the key works at 0 too. */
  left: number;
  pressed: boolean;
  disabled?: boolean;
  onPress: () => void;
  children: ComponentChildren;
}

function Key({ name, left, pressed, disabled, onPress, children }: KeyProps) {
  const stock = left < 0 ? `${-left} over` : `${left} left`;
  return (
    <button
      type="button"
      aria-label={`${name}, ${stock}`}
      aria-pressed={pressed}
      disabled={disabled}
      data-left={Math.sign(left)}
      onClick={onPress}
    >
      {children} <small>{stock}</small>
    </button>
  );
}

const tally = <T,>(items: T[], counts: (item: T) => boolean) => items.filter(counts).length;

/** The pieces that may go on a hex. */
export function TilePad({
  entry,
  hex,
  lay,
}: {
  entry: Entry;
  hex: Hex;
  lay: (pieces: Pick<Hex, "resource" | "number">) => void;
}) {
  return (
    <div class="pad">
      <div class="resources">
        {entry.box.tiles.map(({ resource, count }) => (
          <Key
            key={resource}
            name={capital(resource)}
            left={count - tally(entry.hexes, (hex) => hex.resource === resource)}
            pressed={hex.resource === resource}
            onPress={() => lay({ resource })}
          >
            <Badge resource={resource} />
          </Key>
        ))}
      </div>
      <div class="numbers">
        {entry.box.numbers.map(({ number, count, pips }) => (
          <Key
            key={number}
            name={String(number)}
            left={count - tally(entry.hexes, (hex) => hex.number === number)}
            pressed={hex.number === number}
            disabled={!entry.takesNumber(hex.resource)}
            onPress={() => lay({ number })}
          >
            <b data-pips={pips}>{number}</b>
          </Key>
        ))}
      </div>
    </div>
  );
}

export function HarbourPad({ entry, kind: present, lay }: { entry: Entry; kind: string; lay: (kind: string) => void }) {
  const rates = new Map(entry.box.harbours.map(({ kind, rate }) => [kind, rate]));
  const kinds = new Set([...entry.box.tiles.map((pile) => pile.resource).filter((kind) => rates.has(kind)), ...rates.keys()]);
  return (
    <div class="pad">
      <div class="resources">
        {[...kinds].map((kind) => {
          const isKind = (harbour: { kind: string }) => harbour.kind === kind;
          return (
            <Key
              key={kind}
              name={`${rates.get(kind)} ${kind}`}
              left={tally(entry.box.harbours, isKind) - tally(entry.harbours, isKind)}
              pressed={kind === present}
              onPress={() => lay(kind)}
            >
              {kind === "any" ? <b>{rates.get(kind)}</b> : <Badge resource={kind} />}
            </Key>
          );
        })}
      </div>
    </div>
  );
}
