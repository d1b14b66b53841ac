import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { toSentence } from "./format";
import { NumberInput, type NumberRules } from "./number-input";

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  hint?: string;
  /** The text of an error in the value; see fieldError. */
  error?: string;
}

/** An option's value, or its value and the text to show for it. */
type Option<T extends string> = T | readonly [value: T, name: string];

function valueAndName<T extends string>(option: Option<T>): readonly [value: T, name: string] {
  return typeof option === "string" ? [option, option] : option;
}

interface ControlProps {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby"?: string;
}

interface FieldFrameProps extends Pick<FieldProps<never>, "label" | "hint" | "error"> {
  children: (control: ControlProps) => ComponentChildren;
}

/** Puts a label above a control, and its hint or error below. */
export function Field({ label, hint, error, children }: FieldFrameProps) {
  const id = useId();
  const message = error ? toSentence(error) : hint;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": Boolean(error), "aria-describedby": message && `${id}-note` })}
      {message && (
        <p id={`${id}-note`} class={error ? "error-text" : "muted"} role={error ? "alert" : undefined}>
          {message}
        </p>
      )}
    </div>
  );
}

export function TextField({ value, onChange, placeholder, ...field }: FieldProps<string> & { placeholder?: string }) {
  return (
    <Field {...field}>
      {(control) => (
        <input
          {...control}
          type="text"
          value={value}
          placeholder={placeholder}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface NumberProps extends FieldProps<number>, NumberRules {
  /** A fuller name for screen readers, if the visible label is ambiguous. */
  "aria-label"?: string;
  /** Tells apart fields that have the same name; see NumberInput. */
  textKey?: string;
}

export function NumberField({ label, hint, error, ...number }: NumberProps) {
  return (
    <Field {...{ label, hint, error }}>
      {(control) => <NumberInput textKey={number["aria-label"] ?? label} {...control} {...number} />}
    </Field>
  );
}

interface SliderProps extends NumberProps {
  min: number;
  max: number;
  /** The slider's own end and step, if they differ from those of the number input. */
  slider?: { max: number; step: number };
}

/** A slider with a number input beside it. The slider's accessible name is the label followed by ", slider". */
export function Slider({ label, hint, error, slider, ...number }: SliderProps) {
  const { min, max, step, value, onChange } = number;
  return (
    <Field {...{ label, hint, error }}>
      {(control) => (
        <div class="slider">
          <input
            type="range"
            aria-label={`${label}, slider`}
            {...{ min, max, step, ...slider, value }}
            onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
          />
          <NumberInput textKey={label} {...control} {...number} />
        </div>
      )}
    </Field>
  );
}

type OptionsProps<T extends string> = FieldProps<T> & { options: readonly Option<T>[] };

export function Select<T extends string>({ value, onChange, options, ...field }: OptionsProps<T>) {
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
          {options.map(valueAndName).map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface RadioGroupProps<T extends string> extends OptionsProps<T> {
  /** Shows the label only to screen readers, for a group that serves as tabs. */
  hideLabel?: boolean;
}

/** Radio buttons, drawn side by side as a segmented control. */
export function RadioGroup<T extends string>({ label, value, onChange, options, hint, hideLabel }: RadioGroupProps<T>) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend class={hideLabel ? "visually-hidden" : undefined}>{label}</legend>
      <div class="segmented">
        {options.map(valueAndName).map(([option, name]) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            {name}
          </label>
        ))}
      </div>
      {hint && <p class="muted">{hint}</p>}
    </fieldset>
  );
}

export function Checkbox({ label, value, onChange }: Omit<FieldProps<boolean>, "hint" | "error">) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

/** The error of a group of controls that is not a single Field. */
export function GroupError({ error }: { error?: string }) {
  if (!error) return null;
  return (
    <p class="error-text small" role="alert">
      {toSentence(error)}
    </p>
  );
}
