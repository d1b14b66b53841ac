import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { sentence } from "./format";

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  hint?: string;
  /** What the server found wrong with it; see faultOf. */
  fault?: string;
}

/** A value, or a value and what to call it. */
type Option<T extends string> = T | readonly [value: T, name: string];

const named = <T extends string>(option: Option<T>) => (typeof option === "string" ? ([option, option] as const) : option);

interface ControlProps {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby"?: string;
}

interface FrameProps extends Pick<FieldProps<never>, "label" | "hint" | "fault"> {
  children: (control: ControlProps) => ComponentChildren;
}

/** Puts a label above a control, and its hint or its fault below. */
export function Field({ label, hint, fault, children }: FrameProps) {
  const id = useId();
  const note = fault ? sentence(fault) : hint;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": Boolean(fault), "aria-describedby": note && `${id}-note` })}
      {note && (
        <p id={`${id}-note`} class={fault ? "fault" : "quiet"} role={fault ? "alert" : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}

export function TextField({ value, onChange, placeholder, ...frame }: FieldProps<string> & { placeholder?: string }) {
  return (
    <Field {...frame}>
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

interface NumberProps extends FieldProps<number> {
  min?: number;
  max?: number;
  step?: number | "any";
}

type NumberInputProps = Omit<NumberProps, "label" | "hint" | "fault"> & (ControlProps | { "aria-label": string });

/** Keeps what is being typed, which on its way to a number may be none. */
export function NumberInput({ value, onChange, ...rest }: NumberInputProps) {
  const [typed, setTyped] = useState<{ text: string; at: number }>();
  const type = (input: HTMLInputElement) => {
    const isNumber = Number.isFinite(input.valueAsNumber);
    setTyped({ text: input.value, at: isNumber ? input.valueAsNumber : value });
    if (isNumber) onChange(input.valueAsNumber);
  };
  return (
    <input
      {...rest}
      type="number"
      value={typed?.at === value ? typed.text : value}
      onInput={(event) => type(event.currentTarget)}
      onBlur={() => setTyped(undefined)}
    />
  );
}

export function NumberField({ label, hint, fault, ...number }: NumberProps) {
  return <Field {...{ label, hint, fault }}>{(control) => <NumberInput {...control} {...number} />}</Field>;
}

/** A number that can be dragged or typed. The slider's name is the label and ", slider". */
export function Slider({ label, hint, fault, ...number }: NumberProps & { min: number; max: number }) {
  const { onChange, ...range } = number;
  return (
    <Field {...{ label, hint, fault }}>
      {(control) => (
        <div class="slider">
          <input
            type="range"
            aria-label={`${label}, slider`}
            {...range}
            onInput={(e) => onChange(e.currentTarget.valueAsNumber)}
          />
          <NumberInput {...control} {...number} />
        </div>
      )}
    </Field>
  );
}

type ChoiceProps<T extends string> = FieldProps<T> & { options: readonly Option<T>[] };

export function Select<T extends string>({ value, onChange, options, ...frame }: ChoiceProps<T>) {
  return (
    <Field {...frame}>
      {(control) => (
        <select {...control} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
          {options.map(named).map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** A few options side by side. With bare set, the label is for screen readers alone, as suits tabs. */
export function Choice<T extends string>({ label, value, onChange, options, hint, bare }: ChoiceProps<T> & { bare?: boolean }) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend class={bare ? "unseen" : undefined}>{label}</legend>
      <div class="choice">
        {options.map(named).map(([option, name]) => (
          <label key={option}>
            <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
            {name}
          </label>
        ))}
      </div>
      {hint && <p class="quiet">{hint}</p>}
    </fieldset>
  );
}

export function Check({ label, value, onChange }: Omit<FieldProps<boolean>, "hint" | "fault">) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
