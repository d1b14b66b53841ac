import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useVisitor } from "../shell/visitor";
import {
  call,
  cancelKeyOf,
  connection,
  fetchJson,
  type Input,
  type Operation,
  type OperationResponse,
  type Result,
  runJob,
  sleep,
} from "./client";
import { toProblem } from "./errors";
import type { Job, Problem, Progress } from "./types.gen";

/** The state of an operation that is run again whenever the page's inputs change. */
export interface Query<R, I = unknown> {
  /**
   * The last successful result. It is kept while the next one is computed, and after a failure, so show it with
   * QueryResult, which marks it if it is out of date.
   */
  result?: R;
  /** The input that gave the result. Describe the result with this, and not with the page's current inputs. */
  input?: I;
  /** Whether the result belongs to the current inputs. */
  isCurrent: boolean;
  busy: boolean;
  problem?: Problem;
  warnings: string[];
  progress?: Progress;
  cancelled: boolean;
  /** Cancels the running job. It is there if this tab started the job, or if the user is the host. */
  cancel?: () => void;
  /** The ID of the running job, if this tab started it. */
  ownJob?: string;
  retry: () => void;
}

export type QueryOf<O extends Operation> = Query<Result<O>, Input<O>>;

interface Outcome<O extends Operation> {
  request: string;
  input: Input<O>;
  response?: OperationResponse<O>;
  problem?: Problem;
}

type Run<O extends Operation> = (input: Input<O>, signal: AbortSignal) => Promise<OperationResponse<O> | undefined>;

/** The wait in milliseconds before a changed input is sent, so that dragging a slider does not flood the server. */
const debounceDelay = 80;

function useQuery<O extends Operation>(operation: O, input: Input<O> | undefined, run: Run<O>): QueryOf<O> {
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<O>>();
  const lastSuccess = useRef<Outcome<O>>(undefined);
  const hasRun = useRef(false);
  const request = input ? JSON.stringify([operation, input, attempt]) : "";

  useEffect(() => {
    if (!input) return;
    const controller = new AbortController();
    const delay = hasRun.current ? debounceDelay : 0;
    hasRun.current = true;
    const runAfterDelay = async () => {
      await sleep(delay);
      if (controller.signal.aborted) return;
      const next: Outcome<O> = { request, input };
      try {
        next.response = await run(input, controller.signal);
      } catch (error) {
        next.problem = toProblem(error);
      }
      if (!controller.signal.aborted) setOutcome(next);
    };
    // Forget a failure, which would be shown again if the user returned to its input while that is run again.
    if (!outcome?.response) setOutcome(undefined);
    void runAfterDelay();
    return () => controller.abort();
  }, [request]);

  if (outcome?.response) lastSuccess.current = outcome;
  const current = outcome?.request === request ? outcome : undefined;
  return {
    result: lastSuccess.current?.response?.result,
    input: lastSuccess.current?.input,
    isCurrent: current?.response !== undefined,
    busy: request !== "" && !current,
    problem: current?.problem,
    // A warning often explains a failure.
    warnings: (current?.response ?? current?.problem)?.warnings ?? [],
    cancelled: current !== undefined && !current.response && !current.problem,
    retry: () => setAttempt(attempt + 1),
  };
}

/** Keeps a quick operation's result up to date with its input. Nothing runs while the input is undefined. */
export function useCall<O extends Operation>(operation: O, input: Input<O> | undefined): QueryOf<O> {
  return useQuery(operation, input, (input, signal) => call(operation, input, signal));
}

/**
 * Like useCall, for a slow operation. It runs as a job, which reports progress, can be cancelled, and has its result
 * stored. A change of input cancels the old job, but only if this tab started it: someone else may be waiting for it.
 */
export function useJob<O extends Operation>(operation: O, input: Input<O> | undefined): QueryOf<O> {
  const [job, setJob] = useState<Job>();
  const previousJob = useRef<Promise<unknown>>(undefined);
  const query = useQuery(operation, input, (input, signal) => {
    let latest: Job | undefined;
    const onUpdate = (job: Job) => {
      latest = job;
      if (!signal.aborted) setJob(job);
    };
    setJob(undefined);
    // Wait for the old job to end. Otherwise a request with the same input could reuse the job that is being
    // cancelled.
    const response = Promise.resolve(previousJob.current).then(() =>
      signal.aborted ? undefined : runJob(operation, input, onUpdate, signal),
    );
    previousJob.current = response.catch(async () => {
      if (signal.aborted && latest?.state === "running" && cancelKeyOf(latest.id)) await cancelJob(latest.id);
    });
    return response;
  });
  const running = query.busy && job?.state === "running" ? job : undefined;
  const { role } = useVisitor();
  const ownJob = running && cancelKeyOf(running.id) ? running.id : undefined;
  const cancel = running && (role === "host" || ownJob) ? () => cancelJob(running.id) : undefined;
  return { ...query, progress: running?.progress, cancel, ownJob };
}

/** Cancels a job. Errors are ignored, because a server that cannot be reached has lost the job anyway. */
export function cancelJob(id: string): Promise<unknown> {
  return fetchJson<Job>(`DELETE /jobs/${id}?key=${cancelKeyOf(id) ?? ""}`).catch(() => undefined);
}

interface ActionState {
  busy: boolean;
  problem?: Problem;
}

/** An action must check its signal after each wait, and change nothing on the page once it is aborted. */
type Action = (signal: AbortSignal) => Promise<unknown>;

/**
 * Runs an asynchronous action, such as a button's, and tracks whether it is running or has failed. The action is
 * aborted when the next one starts, or when `dependsOn` changes, so that a late result never overwrites a newer choice.
 */
export function useAction(dependsOn?: unknown): ActionState & { run: (action: Action) => void; abort: () => void } {
  const [state, setState] = useState<ActionState>({ busy: false });
  const running = useRef<AbortController>(undefined);
  const abort = () => {
    running.current?.abort();
    setState({ busy: false });
  };
  useLayoutEffect(() => abort, [JSON.stringify(dependsOn)]);
  const run = (action: Action) => {
    running.current?.abort();
    const controller = new AbortController();
    running.current = controller;
    const finish = (problem?: Problem) => {
      if (!controller.signal.aborted) setState({ busy: false, problem });
    };
    setState({ busy: true });
    action(controller.signal).then(
      () => finish(),
      (error: unknown) => finish(toProblem(error)),
    );
  };
  return { ...state, run, abort };
}

interface PollState<T> {
  /** The last successful response from this route. */
  result?: T;
  problem?: Problem;
}

/** Fetches a route every `interval` milliseconds while the tab is visible, and at once when `refreshKey` changes. */
export function usePoll<T>(route: string, interval: number, refreshKey = ""): PollState<T> {
  const [state, setState] = useState<PollState<T> & { route: string }>({ route });
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const fetchOnce = async () => {
      try {
        const result = await fetchJson<T>(route, undefined, signal);
        if (!signal.aborted) setState({ route, result });
      } catch (error) {
        if (signal.aborted) return;
        setState((old) => ({
          route,
          result: old.route === route ? old.result : undefined,
          problem: toProblem(error),
        }));
      }
    };
    const poll = async () => {
      await fetchOnce();
      while (!signal.aborted && connection.value !== "revoked") {
        await sleep(interval);
        if (!document.hidden && !signal.aborted) await fetchOnce();
      }
    };
    void poll();
    return () => controller.abort();
  }, [route, interval, refreshKey]);
  return state.route === route ? state : {};
}
