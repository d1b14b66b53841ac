import type { ComponentChildren } from "preact";

interface DeskProps {
  inputs: ComponentChildren;
  /** One short card. It stays in sight while the inputs or the details scroll. */
  answer: ComponentChildren;
  children: ComponentChildren;
}

/** Inputs beside an answer and its details. On a phone the answer comes first, and the details last. */
export function Desk({ inputs, answer, children }: DeskProps) {
  return (
    <div class="desk">
      <div class="desk-inputs stack">{inputs}</div>
      <div class="desk-results">
        <div class="desk-answer">{answer}</div>
        <div class="stack">{children}</div>
      </div>
    </div>
  );
}
