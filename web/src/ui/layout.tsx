import type { ComponentChildren } from "preact";
import { ShareButton } from "./buttons";

interface HeadingProps {
  title: string;
  summary: string;
  /** Buttons beside Share. */
  tools?: ComponentChildren;
  /** Ways to the page's parts. On a phone they have a line of their own. */
  parts?: ComponentChildren;
}

export function PageHeading({ title, summary, tools, parts }: HeadingProps) {
  return (
    <header class="page-heading">
      <h1>{title}</h1>
      <p class="quiet">{summary}</p>
      {parts && <div class="page-parts no-print">{parts}</div>}
      <div class="row no-print">
        {tools}
        <ShareButton />
      </div>
    </header>
  );
}

export function Page({ class: kind = "", children, ...heading }: HeadingProps & { class?: string; children: ComponentChildren }) {
  return (
    <div class={`stack ${kind}`}>
      <PageHeading {...heading} />
      {children}
    </div>
  );
}

interface CardProps {
  title?: string;
  tools?: ComponentChildren;
  /** Set while its contents are on their way. The browser tests wait on this too. */
  busy?: boolean;
  class?: string;
  children: ComponentChildren;
}

export function Card({ title, tools, busy, class: kind = "", children }: CardProps) {
  return (
    <section class={`card stack ${kind}`} aria-busy={busy}>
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

/** One figure that matters, with what it is. Several go in a div of class "stats". */
export function Stat({ label, value, note }: { label: string; value: string; note?: string }) {
  return (
    <dl class="stat">
      <dt>{label}</dt>
      <dd class="value">{value}</dd>
      {note && <dd class="quiet small">{note}</dd>}
    </dl>
  );
}

/** Lets a wide table scroll by itself, also by keyboard. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the focus
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
