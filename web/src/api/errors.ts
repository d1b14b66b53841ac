// Turns the server's errors into text for the page. Pages read an error's `location` and `parts`; they never search
// or split its message, whose wording may change.
import type { Fault, MessagePart, Problem } from "./types.gen";

/** A failed request, with the problem document (RFC 9457) that describes it. */
export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** Converts anything that was thrown to a problem. The status is 0 if it did not come from the server. */
export function toProblem(error: unknown): Problem {
  if (error instanceof ApiError) return error.problem;
  const detail = error instanceof Error ? error.message : String(error);
  return { title: "Failure", status: 0, detail };
}

/** Maps the JSON key of an operation's input to the label of the control that sets it. */
export type InputLabels = Readonly<Record<string, string>>;

/** A document shows only one page, so one set of labels is enough. */
let pageLabels: InputLabels = {};

/** Sets the labels that errors use. It is called once, before the page is drawn. */
export function setInputLabels(labels: InputLabels): void {
  pageLabels = labels;
}

/** Returns the text of one part of a message. An input that has no control is named by its key in ordinary words. */
function partText({ text = "", input, value }: MessagePart): string {
  if (!input) return text;
  const label = pageLabels[input];
  const name = label ? `“${label}”` : input.replaceAll("_", " ");
  return value ? `${name} ${value}` : name;
}

/** Returns an error's message, with each input that it mentions named by the label of its control. */
export function errorText(error: Fault): string {
  return error.parts?.map(partText).join("") ?? error.message;
}

/** Returns the text of a problem's first error, for places that have room for only one. */
export function firstErrorText(problem: Problem): string {
  const first = problem.errors?.[0];
  return first ? errorText(first) : problem.detail;
}

/** Returns the text of the first error in the input that has this JSON key, if there is one. */
export function fieldError(problem: Problem | undefined, key: string): string | undefined {
  const error = problem?.errors?.find(({ location }) => location === `body.${key}`);
  return error && errorText(error);
}

/** Returns the value that an error suggests for an input, if it suggests one. */
export function suggestedValue(error: Fault, key: string): string | undefined {
  return error.parts?.find((part) => part.input === key && part.value)?.value;
}
