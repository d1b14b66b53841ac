import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sentence } from "./format";
import { Icon } from "./icon";

interface RowsProps<T> {
  label: string;
  /** What one row is to a screen reader, such as "Your stack". */
  rowName: string;
  rows: T[];
  onChange: (rows: T[]) => void;
  addLabel: string;
  /** The row that would be added, if there is room for one. */
  next?: T;
  least?: number;
  fault?: string;
  /** Draws a row's controls. Its name, such as "Your stack 2", begins their labels. */
  children: (row: T, set: (row: T) => void, name: string, index: number, add: () => void) => ComponentChildren;
}

/** A list that a user adds to and takes from. The focus follows. */
export function Rows<T>({ label, rowName, rows, onChange, addLabel, next, least = 0, fault, children }: RowsProps<T>) {
  const frame = useRef<HTMLFieldSetElement>(null);
  const focusNext = useRef("");
  useLayoutEffect(() => {
    if (focusNext.current) frame.current?.querySelector<HTMLElement>(focusNext.current)?.focus();
    focusNext.current = "";
  }, [rows.length]);
  const resize = (rows: T[], focus: string) => {
    focusNext.current = focus;
    onChange(rows);
  };
  const add = () => next !== undefined && resize([...rows, next], ":scope > div:last-of-type :is(input, select)");
  return (
    <fieldset class="field rows" ref={frame}>
      <legend>{label}</legend>
      {rows.map((row, i) => (
        <div key={i}>
          {children(row, (changed) => onChange(rows.with(i, changed)), `${rowName} ${i + 1}`, i, add)}
          {rows.length > least && (
            <button
              type="button"
              class="remove"
              aria-label={`${rowName} ${i + 1}: remove`}
              onClick={() => resize(rows.toSpliced(i, 1), ".add")}
            >
              <Icon path="M6 6l12 12M18 6 6 18" />
            </button>
          )}
        </div>
      ))}
      {fault && (
        <p class="fault" role="alert">
          {sentence(fault)}
        </p>
      )}
      {next !== undefined && (
        <button type="button" class="add" onClick={add}>
          <Icon path="M12 5v14M5 12h14" />
          {addLabel}
        </button>
      )}
    </fieldset>
  );
}
