import type { ComponentChildren } from "preact";
import { useErrorBoundary, useRef } from "preact/hooks";
import { connection } from "../api/client";
import { toProblem } from "../api/errors";
import { Icon } from "../ui/icon";
import { useObservable } from "../ui/observable";
import { ErrorMessage } from "../ui/status";
import { linkProblem } from "./page-inputs";
import { type PageLink, pages } from "./pages";
import { unstoredKeys } from "./storage";
import { UndoNotice } from "./undo";

const connectionMessages = {
  open: "",
  lost: "The server cannot be reached. This page will continue when it is back.",
  revoked: "Your link no longer works. Ask the host for a new one.",
};

/** The frame around every page: the navigation, the connection banner and an error boundary. */
export function Shell({ current, children }: { current?: PageLink; children: ComponentChildren }) {
  const [crash] = useErrorBoundary((error: unknown) => console.error(error));
  const main = useRef<HTMLElement>(null);
  const connectionState = useObservable(connection);
  const problem = useObservable(linkProblem);
  const isUnstored = useObservable(unstoredKeys).length > 0;
  return (
    <>
      <button type="button" class="skip-link" onClick={() => main.current?.focus()}>
        Skip to the page
      </button>
      <header class="site-header">
        <a class="brand" href="/" aria-label="Ludoprobe">
          <img src="/icon.svg" alt="" width="28" height="28" />
          <span>Ludoprobe</span>
        </a>
        <nav aria-label="Games">
          {pages.map((page) => (
            <a key={page.path} href={page.path} aria-current={page === current ? "page" : undefined}>
              <Icon path={page.icon} />
              <span>{page.name}</span>
            </a>
          ))}
        </nav>
      </header>
      <div class="connection-banner" role="status">
        {connectionMessages[connectionState]}
      </div>
      <main ref={main} tabIndex={-1}>
        <ErrorMessage problem={problem} />
        {isUnstored && (
          <p class="notice warning" role="alert">
            This browser's storage is full or turned off, so it cannot keep your work. Use Share, and keep the link.
          </p>
        )}
        {crash ? (
          <ErrorMessage problem={toProblem(`this page failed because of a bug in Ludoprobe: ${crash}`)} />
        ) : (
          children
        )}
      </main>
      <UndoNotice />
    </>
  );
}
