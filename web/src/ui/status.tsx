import type { ComponentChildren } from "preact";
import { errorText } from "../api/errors";
import type { Query } from "../api/hooks";
import type { Fault, Problem, Progress } from "../api/types.gen";
import { formatFixed, toSentence } from "./format";
import { invalidFieldCount } from "./number-input";
import { useObservable } from "./observable";

/** Shows everything about a query except its result: its progress, errors and warnings, and a button to retry it. */
export function QueryStatus({ query }: { query: Query<unknown> }) {
  // From 429 up, the server was busy or failed, so the same input may succeed next time.
  const canRetry = query.cancelled || (query.problem !== undefined && query.problem.status >= 429);
  return (
    <>
      {query.progress && <JobProgress progress={query.progress} cancel={query.cancel} />}
      <ErrorMessage problem={query.problem} />
      {canRetry && (
        <div class="row" role="status">
          {query.cancelled && <span class="muted">The job was cancelled.</span>}
          <button type="button" onClick={query.retry}>
            Run it again
          </button>
        </div>
      )}
      <Warnings warnings={query.warnings} />
    </>
  );
}

/** Returns whether a query's result belongs to what the page's fields show. */
export function useIsCurrent(query: Pick<Query<unknown>, "isCurrent">): boolean {
  const hasInvalidField = useObservable(invalidFieldCount) > 0;
  return query.isCurrent && !hasInvalidField;
}

interface QueryResultProps<R, I> {
  query: Query<R, I>;
  class?: string;
  /** Draws the result. It gets the input that gave the result, which may not be the page's current input. */
  children: (result: R, input: I) => ComponentChildren;
}

/** Shows a query's last result. If that belongs to earlier inputs, it is dimmed and labelled as out of date. */
export function QueryResult<R, I>({ query, class: className = "stack", children }: QueryResultProps<R, I>) {
  const isCurrent = useIsCurrent(query);
  if (query.result === undefined) return null;
  return (
    <div class={isCurrent ? className : `${className} stale`}>
      {!isCurrent && <span class="stale-label">Out of date: this is for earlier inputs</span>}
      {children(query.result, query.input as I)}
    </div>
  );
}

/** Lists warnings. They are not capitalised, because one may start with the name of a file. */
export function Warnings({ warnings }: { warnings: string[] }) {
  if (warnings.length === 0) return null;
  return (
    <div class="notice warning" role="status">
      {[...new Set(warnings)].map((warning) => (
        <p key={warning}>{toSentence(`Warning: ${warning}`)}</p>
      ))}
    </div>
  );
}

/** A job's progress bar, with a button to cancel the job if the user may. */
export function JobProgress({ progress: { task, done, total }, cancel }: { progress: Progress; cancel?: () => void }) {
  return (
    <div class="job-progress">
      <span class="muted small">
        {total > 0
          ? `${task}: ${formatFixed(done)} of ${formatFixed(total)}`
          : `${task || "Working"}${done > 0 ? `: ${formatFixed(done)} so far` : ""}`}
      </span>
      {done < total ? <progress aria-label={task} value={done} max={total} /> : <progress aria-label="Working" />}
      {cancel && (
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      )}
    </div>
  );
}

/** Shows each error of a problem, or nothing if there is no problem. */
export function ErrorMessage({ problem }: { problem?: Problem }) {
  if (!problem || problem.errors?.length === 0) return null;
  return (
    <div class="notice error" role="alert">
      {problem.errors?.map((error, i) => <ErrorLine key={i} error={error} />) ?? <p>{toSentence(problem.detail)}</p>}
    </div>
  );
}

function ErrorLine({ error }: { error: Fault }) {
  const position = [error.file, error.line && `line ${error.line}`].filter(Boolean).join(", ");
  if (!position) return <p>{toSentence(errorText(error))}</p>;
  return (
    <p>
      <strong>{position}: </strong>
      {errorText(error)}
    </p>
  );
}
