import { Shared } from "../ui/shared";

/** How the last request went. */
export const connection = new Shared<"open" | "lost" | "revoked">("open");
