import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { toSentence } from "../ui/format";
import { inputLabels } from "./inputs";

export interface Diagnostic {
  kind: "error" | "warning";
  /** The line number from 1, or 0 if it is about the whole list. */
  line: number;
  message: string;
}

interface Props {
  text: string;
  diagnostics: Diagnostic[];
  onChange: (text: string) => void;
  /** Shown between the text and the list of diagnostics. */
  children: ComponentChildren;
}

/** This is far more lines than any entry list has. Without a limit, pasting a huge file would hang the page. */
const maxNumberedLines = 5000;

const placeholder =
  "name, tech, exp, eco, switch_week, new_tech, new_exp, new_eco\nMudfoot Runners, 0, 80, 20, 110, 35, 25, 40";

/**
 * A text area with line numbers and highlighted errors. It lies over an invisible copy of its lines, which wrap in
 * the same way and carry the numbers and highlights.
 */
export function ListEditor({ text, diagnostics, onChange, children }: Props) {
  const viewport = useRef<HTMLDivElement>(null);
  const textarea = useRef<HTMLTextAreaElement>(null);
  const lines = text.split("\n");
  const kinds = new Map(diagnostics.map((diagnostic) => [diagnostic.line, diagnostic.kind]));

  const scrollTo = (line: number) => {
    const row = viewport.current?.querySelectorAll("li")[line - 1];
    if (row) viewport.current?.scrollTo({ top: row.offsetTop - viewport.current.clientHeight / 2 });
  };
  const goTo = (line: number) => {
    const end = lines.slice(0, line).join("\n").length;
    textarea.current?.setSelectionRange(end, end);
    textarea.current?.focus({ preventScroll: true });
    viewport.current?.scrollIntoView({ block: "nearest" });
    scrollTo(line);
  };
  const first = diagnostics[0]?.line ?? 0;
  useEffect(() => {
    if (document.activeElement !== textarea.current) scrollTo(first);
  }, [first]);

  return (
    <div class="list-editor">
      <div class="viewport" ref={viewport}>
        <div class="content">
          <ol aria-hidden="true">
            {lines.slice(0, maxNumberedLines).map((line, i) => (
              <li key={i} data-mark={kinds.get(i + 1)}>
                <span>{line}</span>
              </li>
            ))}
          </ol>
          <textarea
            ref={textarea}
            aria-label={inputLabels.entries}
            aria-invalid={diagnostics[0]?.kind === "error"}
            placeholder={placeholder}
            spellcheck={false}
            autocapitalize="off"
            value={text}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </div>
      </div>
      {children}
      {diagnostics.length > 0 && (
        <ul class="diagnostics">
          {diagnostics.map(({ kind, line, message }) => (
            <li key={`${line} ${message}`}>
              <button type="button" data-mark={kind} onClick={() => goTo(line)}>
                <b>{line > 0 ? `Line ${line}` : "List"}</b> <span>{toSentence(message)}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
