// Converts between a page's inputs and the fragment of its URL (after the "#"). Inputs that are too long for a link
// are stored on the server as a draft, and the fragment holds the draft's ID.
import { fetchJson, withRetry } from "../api/client";
import type { Draft, DraftID } from "../api/types.gen";

/** Longer fragments are stored as drafts, because chat programs truncate long links. */
const maxFragmentLength = 2000;

/** The fragment of a shared link to a page's default inputs. A link with no fragment restores the reader's own. */
export const defaultsFragment = "defaults";

export const needsDraft = (inputs: string) => inputs.length > maxFragmentLength;

export async function inputsOfFragment(fragment: string): Promise<string> {
  const params = new URLSearchParams(fragment);
  const id = params.get("draft");
  if (id) return (await withRetry(() => fetchJson<Draft>(`GET /drafts/${encodeURIComponent(id)}`))).inputs;
  params.delete(defaultsFragment);
  return params.toString();
}

export async function fragmentOfInputs(inputs: string): Promise<string> {
  // Commas, colons and slashes need no escaping in a fragment, and the link is easier to read without it.
  const text = inputs.replace(/%(2C|3A|2F)/g, decodeURIComponent);
  if (!needsDraft(text)) return text;
  const draft: Draft = { version: 1, inputs: text };
  const { id } = await withRetry(() => fetchJson<DraftID>("POST /drafts", draft));
  return `draft=${id}`;
}
