import { useEffect } from "preact/hooks";
import type { Input, Operation } from "../api/client";
import type { LaboratoryListedModel, LaboratoryListedParam, Problem } from "../api/types.gen";
import { useJob } from "../api/work";
import { lookUp, useInputs } from "./inputs";

export type Model = LaboratoryListedModel;
export type Param = LaboratoryListedParam;

/** What is studied: a script or a built-in model. */
export interface Subject {
  model: Model;
  /** How to ask for it. It is missing while a script is half typed, and then nothing runs. */
  source?: Pick<Input<"solve">, "model" | "table" | "encoding">;
  /** Hears of faults that come up in play, to mark their lines. */
  report?: (problem?: Problem) => void;
}

/** The parts of a request. Values of varied parameters are left out, and so are any that an edit has outdated. */
export function useRequest({ model, source }: Subject, varied: string[] = []) {
  const [inputs] = useInputs();
  const set = model.params.flatMap((param) => {
    const value = settingOf(param, inputs.set);
    return value === undefined || varied.includes(param.name) ? [] : [`${param.name}=${value}`];
  });
  const metric = model.metrics.find(({ name }) => name === inputs.metric)?.name;
  return { base: source && { ...source, set }, metric, sampling: { seed: inputs.seed, runs: inputs.runs || undefined } };
}

export function settingOf(param: Param, set: string[]): string | undefined {
  const value = lookUp(set, param.name);
  return value !== undefined && (param.options?.includes(value) ?? !Number.isNaN(Number(value))) ? value : undefined;
}

/** A job that ends when its page does, since nobody could come back to cancel it. */
export function useStudy<O extends Operation>({ report }: Subject, operation: O, input: Input<O> | undefined) {
  const work = useJob(operation, input);
  useEffect(() => {
    const leave = () => work.cancel?.();
    addEventListener("pagehide", leave);
    return () => removeEventListener("pagehide", leave);
  }, [work.cancel]);
  useEffect(() => {
    if (!work.problem || work.problem.unsolved) return;
    report?.(work.problem);
    return () => report?.(undefined);
  }, [work.problem]);
  return work;
}
