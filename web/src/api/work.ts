import { useEffect, useRef, useState } from "preact/hooks";
import { type Answer, ask, call, type Input, type Operation, pause, problemOf, type Result, runJob } from "./client";
import type { Job, Problem, Progress } from "./types.gen";

/** How an operation is going for a page's present inputs. */
export interface Work<R> {
  /** The last good result. It stays while the next is on its way, and after a failure. */
  result?: R;
  /** Whether the result is that of the present inputs. */
  fresh: boolean;
  busy: boolean;
  problem?: Problem;
  warnings: string[];
  progress?: Progress;
  cancelled: boolean;
  cancel?: () => void;
  again: () => void;
}

interface Outcome<O extends Operation> {
  request: string;
  answer?: Answer<O>;
  problem?: Problem;
}

type Run<O extends Operation> = (input: Input<O>, signal: AbortSignal) => Promise<Answer<O> | undefined>;

/** Long enough to let a slider move on. */
const lull = 80;

function useWork<O extends Operation>(operation: O, input: Input<O> | undefined, run: Run<O>): Work<Result<O>> {
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<O>>();
  const last = useRef<Answer<O>>(undefined);
  const request = input ? JSON.stringify([operation, input, attempt]) : "";

  useEffect(() => {
    if (!input) return;
    const stop = new AbortController();
    pause(outcome ? lull : 0)
      .then(() => (stop.signal.aborted ? undefined : run(input, stop.signal)))
      .then(
        (answer) => ({ answer }),
        (error: unknown) => ({ problem: problemOf(error) }),
      )
      .then((end) => stop.signal.aborted || setOutcome({ request, ...end }));
    return () => stop.abort();
  }, [request]);

  last.current = outcome?.answer ?? last.current;
  const present = outcome?.request === request ? outcome : undefined;
  return {
    result: last.current?.result,
    fresh: present?.answer !== undefined,
    busy: request !== "" && !present,
    problem: present?.problem,
    warnings: present?.answer?.warnings ?? [],
    cancelled: present !== undefined && !present.answer && !present.problem,
    again: () => setAttempt(attempt + 1),
  };
}

/** Keeps a quick operation's result up to date with its input. With no input it rests. */
export function useCall<O extends Operation>(operation: O, input: Input<O> | undefined): Work<Result<O>> {
  return useWork(operation, input, (input, signal) => call(operation, input, signal));
}

/** The same for long work, which has progress, can be cancelled, and is stored. New input cancels the old job. */
export function useJob<O extends Operation>(operation: O, input: Input<O> | undefined): Work<Result<O>> {
  const [job, setJob] = useState<Job>();
  const previous = useRef<Promise<unknown>>(undefined);
  const work = useWork(operation, input, (input, signal) => {
    let latest: Job | undefined;
    const watch = (job: Job) => {
      latest = job;
      if (!signal.aborted) setJob(job);
    };
    setJob(undefined);
    // The old job must have ended first, or asking for the same again would find it dying.
    const answer = Promise.resolve(previous.current).then(() =>
      signal.aborted ? undefined : runJob(operation, input, watch, signal),
    );
    previous.current = answer.catch(() => (signal.aborted && latest?.state === "running" ? cancelJob(latest.id) : undefined));
    return answer;
  });
  const running = work.busy && job?.state === "running" ? job : undefined;
  return { ...work, progress: running?.progress, cancel: running && (() => cancelJob(running.id)) };
}

/** If the server cannot be told, it has lost the job anyway. */
export const cancelJob = (id: string) => ask<Job>(`DELETE /jobs/${id}`).catch(() => undefined);

/** Runs what a button does, and keeps how that went. */
export function useDeed(): { busy: boolean; problem?: Problem; run: (deed: () => Promise<unknown>) => void } {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  const run = (deed: () => Promise<unknown>) => {
    setState({ busy: true });
    deed().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, problem: problemOf(error) }),
    );
  };
  return { ...state, run };
}

/** Returns what a problem says of one input. */
export function faultOf(problem: Problem | undefined, input: string): string | undefined {
  return problem?.errors?.find((fault) => fault.location === `body.${input}`)?.message;
}
