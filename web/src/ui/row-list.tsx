import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { GroupError } from "./fields";
import { Icon } from "./icon";

interface RowListProps<T> {
  label: string;
  /** What a screen reader calls one row, such as "Your stack". */
  rowName: string;
  rows: T[];
  /** The cause is given if a row is removed; pass it to usePageInputs. */
  onChange: (rows: T[], cause?: string) => void;
  addLabel: string;
  /** The row that the add button appends. If it is undefined, there is no add button. */
  next?: T;
  minRows?: number;
  error?: string;
  /** Renders a row's controls. Start their labels with `name`, which is numbered, as in "Your stack 2". */
  children: (row: T, set: (row: T) => void, name: string, index: number, add: () => void) => ComponentChildren;
}

/** A list in which the user can add and remove rows. The focus moves to a new row, or to the add button. */
export function RowList<T>({
  label,
  rowName,
  rows,
  onChange,
  addLabel,
  next,
  minRows = 0,
  error,
  children,
}: RowListProps<T>) {
  const fieldset = useRef<HTMLFieldSetElement>(null);
  const focusNext = useRef("");
  useLayoutEffect(() => {
    if (focusNext.current) fieldset.current?.querySelector<HTMLElement>(focusNext.current)?.focus();
    focusNext.current = "";
  }, [rows.length]);
  const changeAndFocus = (rows: T[], focus: string, cause?: string) => {
    focusNext.current = focus;
    onChange(rows, cause);
  };
  const add = () => {
    if (next !== undefined) changeAndFocus([...rows, next], ":scope > div:last-of-type :is(input, select)");
  };
  return (
    <fieldset class="field row-list" ref={fieldset}>
      <legend>{label}</legend>
      {rows.map((row, i) => (
        <div key={i}>
          {children(row, (changed) => onChange(rows.with(i, changed)), `${rowName} ${i + 1}`, i, add)}
          {rows.length > minRows && (
            <button
              type="button"
              class="remove"
              aria-label={`${rowName} ${i + 1}: remove`}
              onClick={() => changeAndFocus(rows.toSpliced(i, 1), ".add", `removing ${rowName.toLowerCase()} ${i + 1}`)}
            >
              <Icon path="M6 6l12 12M18 6 6 18" />
            </button>
          )}
        </div>
      ))}
      <GroupError error={error} />
      {next !== undefined && (
        <button type="button" class="add" onClick={add}>
          <Icon path="M12 5v14M5 12h14" />
          {addLabel}
        </button>
      )}
    </fieldset>
  );
}
