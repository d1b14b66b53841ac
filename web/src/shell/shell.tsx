import type { ComponentChildren } from "preact";
import { useErrorBoundary, useRef } from "preact/hooks";
import { problemOf } from "../api/client";
import { connection } from "../api/connection";
import { Icon } from "../ui/icon";
import { useShared } from "../ui/shared";
import { Trouble } from "../ui/trouble";
import { addressProblem } from "./address";
import { type PageLink, pages } from "./pages";

const connectionNews = {
  open: "",
  lost: "The server cannot be reached. This page will carry on when it is back.",
  revoked: "Your link no longer works. Ask the host for a new one.",
};

/** What stands round every page. */
export function Shell({ current, children }: { current?: PageLink; children: ComponentChildren }) {
  const [crash] = useErrorBoundary((error: unknown) => console.error(error));
  const main = useRef<HTMLElement>(null);
  return (
    <>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the page
      </button>
      <header class="masthead">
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
      <div class="connection" role="status">
        {connectionNews[useShared(connection)]}
      </div>
      <main ref={main} tabIndex={-1}>
        <Trouble problem={useShared(addressProblem)} />
        {crash ? <Trouble problem={problemOf(`this page failed, by a fault of Ludoprobe's own: ${crash}`)} /> : children}
      </main>
    </>
  );
}
