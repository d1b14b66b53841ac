import { NumberField } from "../ui/fields";
import { lookUp } from "./inputs";
import type { Param } from "./subject";

/** The least of 1, 2, 5, 10, 20 and so on, or their tenths, that is no smaller. */
export function roundStep(least: number): number {
  const power = Math.floor(Math.log10(least || 1));
  return [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((step) => step >= least) ?? 1;
}

/** How far a slider goes. A limit in the millions would leave the useful values within one pixel. */
export function reachOf({ low, high, whole, default: usual }: Param): number {
  const near = Math.max(10 * (Number(usual) - low), whole ? 100 : 0);
  return near > 0 && high - low > (whole ? 20 : 5) * near ? low + roundStep(near) : high;
}

/** A first range to try, as name=low..high:step, in about so many steps round the default. */
export function usualRange(param: Param, steps: number): string {
  if (param.options) return param.name;
  const usual = Number(param.default);
  const isWide = param.whole && param.high - param.low > 100 && usual > param.low;
  const span = isWide ? Math.max(Math.abs(usual), 10) : Infinity;
  const [from, to] = [Math.max(param.low, usual - span), Math.min(reachOf(param), usual + span)];
  const step = Math.max(roundStep((to - from) / steps), param.whole ? 1 : 0);
  const start = Number((Math.ceil(from / step) * step).toPrecision(12));
  return `${param.name}=${Math.min(start, to)}..${to}:${step}`;
}

/** The fields of a range. A choice has none, as it takes all its options. */
export function Range({ param, range, onChange }: { param: Param; range: string; onChange: (range: string) => void }) {
  if (param.options) return <p class="quiet small lab-all">All {param.options.length} options</p>;
  const given =
    lookUp([range], param.name)
      ?.split(/\.\.|:/)
      .filter(Boolean)
      .map(Number) ?? [];
  const [from = param.low, to = param.high, step = param.whole ? 1 : (to - from) / 10] = given;
  const set = (from: number, to: number, step: number) => onChange(`${param.name}=${from}..${to}:${step}`);
  const limits = { min: param.low, max: param.high, step: param.whole ? 1 : "any" } as const;
  return (
    <fieldset class="lab-range" aria-label={`Range of ${param.name}`}>
      <NumberField label="From" {...limits} value={from} onChange={(from) => set(from, to, step)} />
      <NumberField label="To" {...limits} value={to} onChange={(to) => set(from, to, step)} />
      <NumberField label="Step" min={0} step={limits.step} value={step} onChange={(step) => set(from, to, step)} />
    </fieldset>
  );
}

/** How many values a range takes, near enough to tell one that is too much. */
export function sizeOf(param: Param, range: string): number {
  const [from = 0, to = 0, step = 1] =
    lookUp([range], param.name)
      ?.split(/\.\.|:/)
      .map(Number) ?? [];
  return param.options?.length ?? (step > 0 ? Math.floor((to - from) / step + 1e-9) + 1 : 1);
}
