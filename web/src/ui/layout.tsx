import type { ComponentChildren } from "preact";

interface PageProps {
  title: string;
  summary: string;
  /** Buttons beside the title. */
  tools?: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

export function Page({ title, summary, tools, class: kind = "", children }: PageProps) {
  return (
    <div class={`stack ${kind}`}>
      <header class="heading">
        <div>
          <h1>{title}</h1>
          <p class="quiet">{summary}</p>
        </div>
        {tools && <div class="row no-print">{tools}</div>}
      </header>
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
