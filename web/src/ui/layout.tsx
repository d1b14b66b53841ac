import type { ComponentChildren } from "preact";
import { ShareButton } from "../shell/share";
import { HistoryMenu } from "../shell/undo";

interface HeadingProps {
  title: string;
  summary: string;
  /** Buttons to show beside the Share button. */
  tools?: ComponentChildren;
  /** Tabs or links to the page's sections. On a phone they get their own line. */
  nav?: ComponentChildren;
}

export function PageHeading({ title, summary, tools, nav }: HeadingProps) {
  return (
    <header class="page-heading">
      <h1>{title}</h1>
      <p class="muted">{summary}</p>
      {nav && <div class="page-nav no-print">{nav}</div>}
      <div class="row no-print">
        {tools}
        <HistoryMenu />
        <ShareButton />
      </div>
    </header>
  );
}

interface PageProps extends HeadingProps {
  class?: string;
  children: ComponentChildren;
}

export function Page({ class: className = "", children, ...heading }: PageProps) {
  return (
    <div class={`stack ${className}`}>
      <PageHeading {...heading} />
      {children}
    </div>
  );
}

interface CardProps {
  title?: string;
  tools?: ComponentChildren;
  /** Whether the contents are loading. The browser tests wait until nothing is busy. */
  busy?: boolean;
  class?: string;
  children: ComponentChildren;
}

export function Card({ title, tools, busy, class: className = "", children }: CardProps) {
  return (
    <section class={`card stack ${className}`} aria-busy={busy}>
      {title && (
        <header class="heading">
          <h2>{title}</h2>
          {tools && <div class="row no-print">{tools}</div>}
        </header>
      )}
      {children}
    </section>
  );
}

/** A labelled key figure. Put several in a div with the class "stats". */
export function Stat({ label, value, note }: { label: string; value: string; note?: string }) {
  return (
    <dl class="stat">
      <dt>{label}</dt>
      <dd class="value">{value}</dd>
      {note && <dd class="muted small">{note}</dd>}
    </dl>
  );
}

/** A scrollable region for a large table, which can also be scrolled with the keyboard. */
export function ScrollArea({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region must be focusable to be scrolled with the keyboard
    <section class="scroll-area" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

interface SplitLayoutProps {
  inputs: ComponentChildren;
  /** One short card, which stays visible while the inputs or the details scroll. */
  answer: ComponentChildren;
  children: ComponentChildren;
}

/** Shows the inputs beside the answer and its details. On a phone the order is answer, inputs, details. */
export function SplitLayout({ inputs, answer, children }: SplitLayoutProps) {
  return (
    <div class="split-layout">
      <div class="split-inputs stack">{inputs}</div>
      <div class="split-results">
        <div class="split-answer">{answer}</div>
        <div class="stack">{children}</div>
      </div>
    </div>
  );
}
