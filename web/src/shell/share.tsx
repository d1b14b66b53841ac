import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { fetchJson } from "../api/client";
import { useAction } from "../api/hooks";
import type { Invitation } from "../api/types.gen";
import { ErrorMessage } from "../ui/status";
import { shareableLink } from "./page-inputs";
import { useVisitor } from "./visitor";

interface SharedLink {
  link: string;
  copied: boolean;
  /** Whether the link also admits its reader as a guest. */
  invites: boolean;
}

/** Returns the page's link at the address that guests use, which may differ from the host's own. */
async function linkForGuests(invites: boolean, signal: AbortSignal): Promise<string> {
  const invitation = new URL((await fetchJson<Invitation>("GET /invitation", undefined, signal)).link);
  const { pathname, hash } = new URL(await shareableLink(signal));
  return invitation.origin + pathname + (invites ? invitation.search : "") + hash;
}

/** Copies the page's link. It also shows the link, because browsers block the clipboard on plain HTTP, as on a LAN. */
export function ShareButton() {
  const [shared, setShared] = useState<SharedLink>();
  const button = useRef<HTMLButtonElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const visitor = useVisitor();
  const canInvite = visitor.shared && visitor.role === "host";
  const sharing = useAction();
  const share = (invites: boolean) =>
    sharing.run(async (signal) => {
      const link = await (canInvite ? linkForGuests(invites, signal) : shareableLink(signal));
      const copying = isSecureContext ? navigator.clipboard.writeText(link) : Promise.reject();
      const [copy] = await Promise.allSettled([copying]);
      if (!signal.aborted) setShared({ link, copied: copy.status === "fulfilled", invites });
    });
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, [shared]);
  // Once the user moves on, the inputs may change, and the link would no longer match them.
  const closeIfLeft = (event: FocusEvent) => {
    if ((event.currentTarget as Node).contains(event.relatedTarget as Node | null)) return;
    sharing.abort();
    setShared(undefined);
  };
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== "Escape") return;
    button.current?.focus();
    setShared(undefined);
  };
  return (
    <span class="share" onFocusOut={closeIfLeft}>
      <button type="button" ref={button} aria-busy={sharing.busy} onClick={() => share(false)}>
        Share
      </button>
      {(shared || sharing.problem) && (
        <span class="card stack" role="status" tabIndex={-1} onKeyDown={closeOnEscape}>
          <ErrorMessage problem={sharing.problem} />
          {shared && (
            <>
              {shared.copied ? "The link has been copied." : "Copy this link."}
              <input type="text" readOnly aria-label="Link to this page" value={shared.link} ref={input} />
              <span class="muted small">{whoCanOpen(shared, visitor.shared, canInvite)}</span>
              {canInvite && (
                <button type="button" onClick={() => share(!shared.invites)}>
                  {shared.invites ? "Remove the invitation" : "Include an invitation"}
                </button>
              )}
            </>
          )}
        </span>
      )}
    </span>
  );
}

function whoCanOpen({ invites }: SharedLink, isServerShared: boolean, canInvite: boolean): string {
  if (!isServerShared) return "It works only on a computer that is running Ludoprobe.";
  if (invites) return "Anyone who opens it becomes a guest, until you revoke the guests' link on the home page.";
  const limit = "It works only for people who have already opened the guests' link.";
  return canInvite ? limit : `${limit} A newcomer must get that from the host first.`;
}
