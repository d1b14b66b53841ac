import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTypedText } from "../shell/typed-text";
import { clamp } from "./grid";
import { Observable } from "./observable";

/** How many fields hold text that is not a valid value. While any does, no result matches what the page shows. */
export const invalidFieldCount = new Observable(0);

export interface NumberRules {
  min?: number;
  max?: number;
  /** What an arrow key adds. With the default of 1, only whole numbers are accepted. */
  step?: number | "any";
  /** Rejects a number outside `min` and `max`. Otherwise the number is passed on, for the server to judge. */
  enforceRange?: boolean;
}

/** Converts typed text to a number, or NaN. A comma is a decimal comma, unless it could separate thousands. */
export function parseNumber(text: string): number {
  const trimmed = text.trim().replace("−", "-");
  const isAmbiguous = /^[+-]?[1-9]\d{0,2},\d{3}$/.test(trimmed);
  const normalised = isAmbiguous ? trimmed : trimmed.replace(",", ".");
  const isDecimal = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(normalised);
  return isDecimal ? Number(normalised) : Number.NaN;
}

/** Returns what to tell the user about a number, or undefined if it is acceptable. */
function numberError(number: number, { min, max, step = 1, enforceRange }: NumberRules): string | undefined {
  if (step === 1 && !Number.isInteger(number)) return "Enter a whole number, in digits only.";
  if (!Number.isFinite(number)) return "Enter a number, such as 2 or 0.5.";
  if (enforceRange && min !== undefined && number < min) return `Enter ${min} or more.`;
  if (enforceRange && max !== undefined && number > max) return `Enter ${max} or less.`;
  // JavaScript would round a larger number.
  if (Math.abs(number) > Number.MAX_SAFE_INTEGER) return `The largest number allowed is ${Number.MAX_SAFE_INTEGER}.`;
  return undefined;
}

interface NumberInputProps extends NumberRules {
  value: number;
  onChange: (value: number) => void;
  /** The key under which invalid text is stored. It must be unique on the page. The default is the aria-label. */
  textKey?: string;
  id?: string;
  "aria-label"?: string;
  "aria-invalid"?: boolean;
  "aria-describedby"?: string;
}

/**
 * A number input without a label. Text that is not a valid number is kept, even across a reload, until the value
 * changes. It is a text input, because a browser does not reveal such text in an input of the type "number".
 */
export function NumberInput({ value, onChange, min, max, step, enforceRange, textKey, ...aria }: NumberInputProps) {
  const rules = { min, max, step, enforceRange };
  const errorId = useId();
  const [invalidText, setInvalidText] = useTypedText(`${textKey ?? aria["aria-label"]} = ${value}`);
  // Valid text is kept while it is being typed, so that "1." does not turn into "1".
  const [validText, setValidText] = useState<string>();
  const isValidTextCurrent = validText !== undefined && parseNumber(validText) === value;
  const text = invalidText ?? (isValidTextCurrent ? validText : String(value));
  const error = numberError(parseNumber(text), rules);
  // An empty field gets no message, because the user is about to type in it.
  const isErrorShown = error !== undefined && text !== "";

  useDiscardOnChange(value, () => setInvalidText(undefined));
  useLayoutEffect(() => {
    if (invalidText === undefined) return;
    invalidFieldCount.set(invalidFieldCount.value + 1);
    return () => invalidFieldCount.set(invalidFieldCount.value - 1);
  }, [invalidText === undefined]);

  const enter = (text: string) => {
    const number = parseNumber(text);
    const isValid = numberError(number, rules) === undefined;
    setInvalidText(isValid ? undefined : text);
    setValidText(text);
    if (isValid) onChange(number);
  };
  // Text that was out of range becomes the value if the range grows.
  useLayoutEffect(() => {
    if (invalidText !== undefined && error === undefined) enter(invalidText);
  }, [error]);
  const stepWithArrows = (event: KeyboardEvent) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!direction) return;
    event.preventDefault();
    const next = value + direction * (typeof step === "number" ? step : 1);
    const rounded = Number.isInteger(next) ? next : Number(next.toPrecision(12));
    enter(String(clamp(rounded, min ?? -Infinity, max ?? Infinity)));
  };
  const leave = () => {
    setValidText(undefined);
    if (invalidText?.trim() === "") setInvalidText(undefined);
  };
  // A phone's numeric keypads have no minus sign.
  const keypad = (step ?? 1) === 1 ? "numeric" : "decimal";
  return (
    <>
      <input
        {...aria}
        {...(isErrorShown && { "aria-invalid": true, "aria-describedby": errorId })}
        type="text"
        class="number"
        inputMode={min !== undefined && min >= 0 ? keypad : undefined}
        autocomplete="off"
        value={text}
        onInput={(event) => enter(event.currentTarget.value)}
        onKeyDown={stepWithArrows}
        onBlur={leave}
      />
      {isErrorShown && (
        <p id={errorId} class="error-text number-error" role="alert">
          {error}
        </p>
      )}
    </>
  );
}

/** When `value` changes, calls the `discard` of the last render that had the old value. Unmounting does not call it. */
function useDiscardOnChange(value: number, discard: () => void): void {
  const previous = useRef({ value, discard });
  useLayoutEffect(() => {
    if (previous.current.value !== value) previous.current.discard();
    previous.current = { value, discard };
  });
}
