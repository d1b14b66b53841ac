import { connection, fetchJson, sleep, withRetry } from "../api/client";
import type { Visitor } from "../api/types.gen";
import { Observable, useObservable } from "../ui/observable";

const visitor = new Observable<Visitor>({ role: "guest", shared: false, version: "" });

/** Returns the visitor's role and the server's details. They are loaded before any page is drawn. */
export const useVisitor = () => useObservable(visitor);

/** Loads the visitor's role, and starts the heartbeat. */
export async function loadVisitor(): Promise<void> {
  visitor.set(await withRetry(() => fetchJson<Visitor>("GET /visit")));
  void heartbeat();
}

/** Sends a request every few seconds, so that the connection banner appears even on an idle page. */
async function heartbeat(): Promise<void> {
  while (connection.value !== "revoked") {
    await sleep(connection.value === "lost" ? 1000 : 4000);
    // The client records a failure in `connection`, so the error can be ignored here.
    if (!document.hidden) await fetchJson("GET /visit").catch(() => undefined);
  }
}
