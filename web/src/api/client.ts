import { connection } from "./connection";
import type { Job, Operations, Problem, Upload } from "./types.gen";

export type Operation = keyof Operations;
export type Input<O extends Operation> = Operations[O]["input"];
export type Result<O extends Operation> = Operations[O]["result"];

/** The server's answer to a request that it would not or could not carry out. */
class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

export function problemOf(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  return { title: "Failure", status: 0, detail: error instanceof Error ? error.message : String(error) };
}

export const pause = (ms: number) => new Promise<void>((done) => setTimeout(done, ms));

/** Sends a request such as "GET /visit", once. */
export async function send(route: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const [method, path] = route.split(" ");
  const json = body === undefined ? {} : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`/api/v1${path}`, { method, signal, keepalive: method === "DELETE", ...json }).catch(
    () => undefined,
  );
  signal?.throwIfAborted();
  const isProblem = response?.headers.get("Content-Type")?.includes("problem+json");
  if (!response || (!response.ok && !isProblem)) {
    connection.set("lost"); // or a proxy has answered in the server's place
    throw new Refusal({ title: "No connection", status: 0, detail: "the server cannot be reached" });
  }
  connection.set(response.status === 401 ? "revoked" : "open");
  if (isProblem) throw new Refusal(await response.json());
  return response;
}

/** Sends a request once, and reads its JSON. */
export async function ask<T>(route: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  return (await send(route, body, signal)).json();
}

/** Repeats work that is safe to repeat while the server is away, and for a few seconds while it is busy. */
export async function persist<T>(work: () => Promise<T>): Promise<T> {
  for (let busy = 0; ; ) {
    try {
      return await work();
    } catch (error) {
      const status = error instanceof Refusal ? error.problem.status : undefined;
      if (status === 0 || error instanceof TypeError) await pause(1000);
      else if (status === 429 && busy++ < 5) await pause(200 * busy);
      else throw error;
    }
  }
}

export interface Answer<O extends Operation> {
  result: Result<O>;
  warnings: string[];
}

async function answerOf<O extends Operation>(response: Response): Promise<Answer<O>> {
  const warnings = response.headers.get("Ludoprobe-Warning")?.split(", ").map(decodeURIComponent) ?? [];
  return { result: await response.json(), warnings };
}

/** Runs an operation that takes a few seconds at most. */
export function call<O extends Operation>(operation: O, input: Input<O>, signal?: AbortSignal): Promise<Answer<O>> {
  return persist(async () => answerOf<O>(await send(`POST /${operation}`, input, signal)));
}

/** Starts a job or finds it done already, and returns its result unless it is cancelled. If a restart loses it, it starts again. */
async function finishJob(route: string, input: unknown, watch: (job: Job) => void, signal?: AbortSignal) {
  let job = await ask<Job>(route, input);
  for (watch(job); job.state === "running"; watch(job)) {
    job = await ask<Job>(`GET /jobs/${job.id}?wait=0.25`, undefined, signal).catch((error: unknown) => {
      if (problemOf(error).status !== 404) throw error;
      return ask<Job>(route, input);
    });
  }
  if (job.problem) throw new Refusal(job.problem);
  return job.state === "done" ? send(`GET /jobs/${job.id}/result`, undefined, signal) : undefined;
}

/** Runs an operation as a job. */
export function runJob<O extends Operation>(operation: O, input: Input<O>, watch: (job: Job) => void, signal: AbortSignal) {
  return persist(async () => {
    const response = await finishJob(`POST /jobs/${operation}?reuse=true`, input, watch, signal);
    return response && answerOf<O>(response);
  });
}

/** Saves an operation's result as --out would. The name's extension picks the format. */
export async function download<O extends Operation>(operation: O, input: Input<O>, name: string, watch = (_: Job) => {}) {
  const response = await persist(() =>
    finishJob(`POST /jobs/${operation}?reuse=true&out=${name.split(".").pop()}`, input, watch),
  );
  if (response) save(await response.blob(), name);
}

export function save(contents: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Reads a user's file as bytes, for the server to decode. */
export function uploadOf(file: File): Promise<Required<Pick<Upload, "name" | "data">>> {
  return new Promise((done, fail) => {
    const reader = new FileReader();
    reader.onload = () => done({ name: file.name, data: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => fail(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}
