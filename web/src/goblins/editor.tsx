import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { sentence } from "../ui/format";

export interface Mark {
  kind: "fault" | "warning";
  /** From 1, or 0 for the whole list. */
  line: number;
  message: string;
}

interface Props {
  text: string;
  marks: Mark[];
  onChange: (text: string) => void;
  /** What stands between the text and its marks' messages. */
  children: ComponentChildren;
}

/** Far more than a list has. Numbering every line of some other file would hang the page. */
const mostNumbered = 5000;

const placeholder = "name, tech, exp, eco, switch_week, new_tech, new_exp, new_eco\nMudfoot Runners, 0, 80, 20, 110, 35, 25, 40";

/** A text area that lies over an unseen copy of its lines, which wrap alike and bear the numbers and marks. */
export function Editor({ text, marks, onChange, children }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLTextAreaElement>(null);
  const lines = text.split("\n");
  const kinds = new Map(marks.map((mark) => [mark.line, mark.kind]));

  const scrollTo = (line: number) => {
    const row = frame.current?.querySelectorAll("li")[line - 1];
    if (row) frame.current?.scrollTo({ top: row.offsetTop - frame.current.clientHeight / 2 });
  };
  const goTo = (line: number) => {
    const end = lines.slice(0, line).join("\n").length;
    area.current?.setSelectionRange(end, end);
    area.current?.focus({ preventScroll: true });
    frame.current?.scrollIntoView({ block: "nearest" });
    scrollTo(line);
  };
  const first = marks[0]?.line ?? 0;
  useEffect(() => {
    if (document.activeElement !== area.current) scrollTo(first);
  }, [first]);

  return (
    <div class="list-editor">
      <div class="frame" ref={frame}>
        <div class="sheet">
          <ol aria-hidden="true">
            {lines.slice(0, mostNumbered).map((line, i) => (
              <li key={i} data-mark={kinds.get(i + 1)}>
                <span>{line}</span>
              </li>
            ))}
          </ol>
          <textarea
            ref={area}
            aria-label="Entry list"
            aria-invalid={marks[0]?.kind === "fault"}
            placeholder={placeholder}
            spellcheck={false}
            autocapitalize="off"
            value={text}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
        </div>
      </div>
      {children}
      {marks.length > 0 && (
        <ul class="marks">
          {marks.map(({ kind, line, message }) => (
            <li key={`${line} ${message}`}>
              <button type="button" data-mark={kind} onClick={() => goTo(line)}>
                <b>{line > 0 ? `Line ${line}` : "List"}</b> <span>{sentence(message)}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
