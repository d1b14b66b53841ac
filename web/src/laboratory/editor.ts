import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { indentService, indentUnit } from "@codemirror/language";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from "@codemirror/view";
import type { Fault } from "../api/types.gen";

/** Patterns colour a script well enough, in far less code than a parser of Python. */
const tokens = {
  comment: /#.*/,
  text: /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/,
  keyword: /\b(?:and|break|continue|def|elif|else|for|if|in|lambda|not|or|pass|return|while)\b/,
  value: /\b(?:True|False|None|\d[\w.]*)\b/,
  word: /\b(?:apply|chance|choice|choose|deck|dice|die|draw|finish|integer|number|pool|roll|struct)(?=\()/,
};

const colours = new MatchDecorator({
  regexp: new RegExp(
    Object.entries(tokens)
      .map(([kind, pattern]) => `(?<${kind}>${pattern.source})`)
      .join("|"),
    "g",
  ),
  decoration: (match) => Decoration.mark({ class: Object.keys(tokens).find((kind) => match.groups?.[kind]) }),
});

const colouring = ViewPlugin.define(
  (view) => ({
    marks: colours.createDeco(view),
    update(update: ViewUpdate) {
      this.marks = colours.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

const indenting = indentService.of((context, at) => {
  const above = context.lineAt(at, -1);
  return context.lineIndent(above.from, -1) + (/[:([{]\s*(#.*)?$/.test(above.text) ? context.unit : 0);
});

class Message extends WidgetType {
  constructor(readonly text: string) {
    super();
  }
  toDOM = () => Object.assign(document.createElement("div"), { className: "message", textContent: this.text });
}

const setMarks = StateEffect.define<DecorationSet>();
const marks = StateField.define({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setMarks))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "0.8125rem" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  "& .cm-content": { caretColor: "var(--ink)" },
  "& .cm-gutters": { border: "none", background: "var(--wash)", color: "var(--faint)" },
  // A long line wraps to the right of any code that it might be taken for.
  ".cm-line": { paddingLeft: "calc(0.5rem + 10ch)", textIndent: "-10ch" },
  ".comment": { color: "var(--faint)", fontStyle: "italic" },
  ".text": { color: "var(--accent)" },
  ".keyword": { color: "var(--series-4)", fontWeight: "600" },
  ".value": { color: "var(--warning)" },
  ".word": { color: "var(--series-2)" },
  ".faulty, .message": { background: "var(--bad-wash)", boxShadow: "inset 3px 0 var(--bad)" },
  ".message": { padding: "0.1rem 0.6rem 0.3rem", color: "var(--bad)", font: "500 0.85rem system-ui, sans-serif" },
  // On a phone, wrapping would leave no line whole.
  "@media (width < 30rem)": {
    ".cm-content.cm-lineWrapping": { flexShrink: 0, whiteSpace: "pre" },
    ".message": { maxWidth: "78vw", whiteSpace: "normal" },
  },
});

/** CodeMirror, in a shadow root: there it adopts its style sheets, where elsewhere it would add a style element. */
export class Editor {
  private readonly view: EditorView;

  constructor(host: HTMLElement, text: string, onEdit: (text: string) => void) {
    const root = host.attachShadow({ mode: "open" });
    const extensions = [
      [lineNumbers(), history(), keymap.of([...defaultKeymap, ...historyKeymap]), EditorView.lineWrapping],
      [indentUnit.of("    "), EditorState.tabSize.of(4), indenting, colouring, marks, theme],
      EditorView.contentAttributes.of({ "aria-label": "The script's text", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((step) => step.annotation(Transaction.remote))) onEdit(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ root, parent: root, doc: text, extensions });
  }

  /** Shows another script, as a step that can be undone. */
  show(text: string): void {
    const { state } = this.view;
    if (state.toText(text).eq(state.doc)) return;
    this.view.dispatch({
      changes: { from: 0, to: state.doc.length, insert: text },
      selection: { anchor: 0 },
      scrollIntoView: this.view.hasFocus,
      annotations: [Transaction.remote.of(true), isolateHistory.of("full")],
    });
    this.view.scrollDOM.scrollTop = 0;
  }

  mark(faults: Fault[]): void {
    const { doc } = this.view.state;
    const ranges = faults.flatMap(({ line = 1, message }) => {
      const { from, to } = doc.line(Math.min(line, doc.lines));
      const below = Decoration.widget({ widget: new Message(message), block: true, side: 1 });
      return [Decoration.line({ class: "faulty" }).range(from), below.range(to)];
    });
    this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
    if (ranges[0] && !this.view.hasFocus) this.view.scrollDOM.scrollTop = this.view.lineBlockAt(ranges[0].from).top - 80;
  }

  destroy = () => this.view.destroy();
}
