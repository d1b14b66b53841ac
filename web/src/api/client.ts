import { readStored, writeStored } from "../shell/storage";
import { Observable } from "../ui/observable";
import { ApiError, toProblem } from "./errors";
import type { Job, Operations, Upload } from "./types.gen";

export type Operation = keyof Operations;
export type Input<O extends Operation> = Operations[O]["input"];
export type Result<O extends Operation> = Operations[O]["result"];

/** The state of the connection to the server, judged by the last request. */
export const connection = new Observable<"open" | "lost" | "revoked">("open");

export const sleep = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/** Sends a request without retrying. The route is a method and a path under /api/v1, such as "GET /visit". */
async function send(route: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const [method, path] = route.split(" ");
  const options: RequestInit = { method, signal, keepalive: method === "DELETE" };
  if (body !== undefined) {
    options.body = JSON.stringify(body);
    options.headers = { "Content-Type": "application/json" };
  }
  const response = await fetch(`/api/v1${path}`, options).catch(() => undefined);
  signal?.throwIfAborted();
  const isProblem = response?.headers.get("Content-Type")?.includes("problem+json");
  if (!response || (!response.ok && !isProblem)) {
    // An error response that is not a problem document comes from a proxy, so the server is unreachable then too.
    connection.set("lost");
    throw new ApiError({ title: "No connection", status: 0, detail: "the server cannot be reached" });
  }
  connection.set(response.status === 401 ? "revoked" : "open");
  if (isProblem) throw new ApiError(await response.json());
  return response;
}

/** Sends a request without retrying, and returns the JSON of the response. */
export async function fetchJson<T>(route: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  return (await send(route, body, signal)).json();
}

const maxBusyRetries = 5;

/**
 * Runs a request that is safe to repeat. It retries every second while the server is unreachable, and a few times if
 * the server is busy (status 429).
 */
export async function withRetry<T>(attempt: () => Promise<T>): Promise<T> {
  let busyRetries = 0;
  while (true) {
    try {
      return await attempt();
    } catch (error) {
      const status = error instanceof ApiError ? error.problem.status : undefined;
      // Reading a response's body throws a TypeError if the connection drops.
      if (status === 0 || error instanceof TypeError) {
        await sleep(1000);
      } else if (status === 429 && busyRetries < maxBusyRetries) {
        busyRetries++;
        await sleep(200 * busyRetries);
      } else {
        throw error;
      }
    }
  }
}

export interface OperationResponse<O extends Operation> {
  result: Result<O>;
  warnings: string[];
}

/** Runs an operation that takes a few seconds at most. */
export function call<O extends Operation>(
  operation: O,
  input: Input<O>,
  signal?: AbortSignal,
): Promise<OperationResponse<O>> {
  return withRetry(() => fetchJson<OperationResponse<O>>(`POST /${operation}?envelope=true`, input, signal));
}

const storedCancelKeys = () => readStored<[id: string, key: string][]>("session", "cancel keys") ?? [];

/** Returns a job's cancel key, if this tab started the job. The keys are stored so that they survive a reload. */
export const cancelKeyOf = (id: string) => storedCancelKeys().find(([jobId]) => jobId === id)?.[1];

async function startJob(route: string, input: unknown): Promise<Job> {
  const maxKeys = 50;
  const job = await fetchJson<Job>(route, input);
  if (job.cancel_key) {
    writeStored("session", "cancel keys", [[job.id, job.cancel_key], ...storedCancelKeys()].slice(0, maxKeys));
  }
  return job;
}

/**
 * Starts a job, or reuses a stored result, and polls until it ends. Returns the response that holds the result, or
 * undefined if the job was cancelled. If a server restart loses the job, it is started again.
 */
async function finishJob(route: string, input: unknown, onUpdate: (job: Job) => void, signal?: AbortSignal) {
  // The request that starts a job is never aborted, because its response is needed to cancel the job.
  signal?.throwIfAborted();
  let job = await startJob(route, input);
  onUpdate(job);
  while (job.state === "running") {
    job = await fetchJson<Job>(`GET /jobs/${job.id}?wait=0.25`, undefined, signal).catch((error: unknown) => {
      if (toProblem(error).status !== 404) throw error;
      return startJob(route, input);
    });
    onUpdate(job);
  }
  if (job.problem) throw new ApiError({ ...job.problem, warnings: job.warnings });
  return job.state === "done" ? send(`GET /jobs/${job.id}/result?envelope=true`, undefined, signal) : undefined;
}

/** Runs an operation as a job, and reports each change of its state. Returns undefined if it was cancelled. */
export function runJob<O extends Operation>(
  operation: O,
  input: Input<O>,
  onUpdate: (job: Job) => void,
  signal: AbortSignal,
) {
  return withRetry(async (): Promise<OperationResponse<O> | undefined> => {
    const response = await finishJob(`POST /jobs/${operation}?reuse=true`, input, onUpdate, signal);
    return response?.json();
  });
}

/** Downloads an operation's result, as --out would save it. The extension of the name chooses the format. */
export async function download<O extends Operation>(
  operation: O,
  input: Input<O>,
  name: string,
  onUpdate = (_: Job) => {},
) {
  const format = name.split(".").pop();
  const route = `POST /jobs/${operation}?reuse=true&out=${format}`;
  const response = await withRetry(() => finishJob(route, input, onUpdate));
  if (response) saveBlob(await response.blob(), name);
}

/** Makes the browser download some data as a file. */
export function saveBlob(contents: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(contents);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The largest file that the server accepts, in mebibytes: MaxFileSize in internal/op. */
const maxFileSize = 16;

/** Throws if a file is too large for the server, so that it is refused by name, and before it is read. */
export function checkFileSize(file: File): void {
  if (file.size > maxFileSize << 20)
    throw new Error(`the file ${file.name} is larger than the maximum, ${maxFileSize} MiB`);
}

/** Reads a user's file as base64, so that the server can decode its text. */
export function readUpload(file: File): Promise<Required<Pick<Upload, "name" | "data">>> {
  return new Promise((resolve, reject) => {
    checkFileSize(file);
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read`));
    reader.readAsDataURL(file);
  });
}
