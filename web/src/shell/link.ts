// Converts between a page's inputs and the fragment of its URL (after the "#"). Inputs that are too long for a link
// are stored on the server as a draft, and the fragment holds the draft's ID.
import { fetchJson, withRetry } from "../api/client";
import { toProblem } from "../api/errors";
import type { Draft, DraftID } from "../api/types.gen";

/** Longer fragments are stored as drafts, because chat programs truncate long links. */
const maxFragmentLength = 2000;

/** The fragment of a shared link to a page's default inputs. A link with no fragment restores the reader's own. */
export const defaultsFragment = "defaults";

export const needsDraft = (inputs: string) => inputs.length > maxFragmentLength;

export async function inputsOfFragment(fragment: string): Promise<string> {
  const id = new URLSearchParams(fragment).get("draft");
  const draft = id ? await withRetry(() => fetchJson<Draft>(`GET /drafts/${encodeURIComponent(id)}`)) : undefined;
  const params = new URLSearchParams(draft?.inputs ?? fragment);
  params.delete(defaultsFragment);
  params.sort(); // so that equal inputs are equal strings
  return params.toString();
}

export async function fragmentOfInputs(inputs: string, signal?: AbortSignal): Promise<string> {
  // Commas, colons and slashes need no escaping in a fragment, and the link is easier to read without it.
  const text = inputs.replace(/%(2C|3A|2F)/g, decodeURIComponent);
  if (!needsDraft(text)) return text;
  const draft: Draft = { version: 1, inputs: text };
  try {
    const { id } = await withRetry(() => fetchJson<DraftID>("POST /drafts", draft, signal));
    return `draft=${id}`;
  } catch (error) {
    if (toProblem(error).status === 413) throw new Error("the inputs are too large for a link; send them as files");
    throw error;
  }
}
