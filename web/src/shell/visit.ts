import { ask, pause, persist } from "../api/client";
import { connection } from "../api/connection";
import type { Visit } from "../api/types.gen";
import { Shared, useShared } from "../ui/shared";

const visit = new Shared<Visit>({ role: "guest", shared: false, version: "" });

/** Who the visitor is. It is known before any page is drawn. */
export const useVisit = () => useShared(visit);

/** Asks who the visitor is, and from then on checks that the server is still there. */
export async function beginVisit(): Promise<void> {
  visit.set(await persist(() => ask<Visit>("GET /visit")));
  void (async () => {
    while (connection.value !== "revoked") {
      await pause(connection.value === "lost" ? 1000 : 4000);
      if (!document.hidden) await ask("GET /visit").catch(() => undefined); // the connection records how it went
    }
  })();
}
