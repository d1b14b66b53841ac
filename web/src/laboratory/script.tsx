import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { saveBlob } from "../api/client";
import { toProblem } from "../api/errors";
import { useAction, useCall } from "../api/hooks";
import type { Fault, Problem } from "../api/types.gen";
import { FileButton } from "../ui/buttons";
import { Select } from "../ui/fields";
import { Card } from "../ui/layout";
import { ErrorMessage, QueryStatus } from "../ui/status";
import type { Editor } from "./editor";
import { examples } from "./examples";
import { modelInputs, useInputs, useIsStable } from "./inputs";
import { Params } from "./params";
import { ScriptReference } from "./reference";
import { Studies } from "./studies";
import { Tables, useTables } from "./tables";

/** The script runs after typing has paused for this many milliseconds. */
const typingDelay = 400;

const defaultFileName = "game.star";

export function Script() {
  const [inputs, change] = useInputs();
  const example = examples.find(({ name }) => name === inputs.example);
  const { name, text } = example ?? { name: inputs.name || defaultFileName, text: inputs.script };
  const tables = useTables(text);
  const source = { model: { name, text }, ...tables.input };
  const typing = !useIsStable(JSON.stringify(source), typingDelay) && (!example || tables.names.length > 0);
  const listed = useCall("models", typing || tables.missing ? undefined : source);
  const model = listed.result?.models.find((model) => model.name === name.replace(/\.star$/, ""));
  const [studyProblem, onProblem] = useState<Problem>();
  const errors = (listed.problem ?? studyProblem)?.errors?.filter((error) => error.file === name && error.line);
  const subject = model && { model, source: listed.isCurrent ? source : undefined, onProblem };
  const busy = typing || listed.busy;
  const slow = useIsStable(listed.busy, 1500) && listed.busy;
  const notices = (
    <>
      {slow && (
        <p class="notice" role="status">
          The script's top level is still running. Edit the script to stop it.
        </p>
      )}
      {tables.missing && (
        <p class="notice warning">The script needs its table "{tables.missing}". Paste it, or open a file.</p>
      )}
      <QueryStatus query={listed} />
    </>
  );
  return (
    <div class="sidebar-layout lab-script">
      <Card>
        <ScriptPicker name={name} text={text} />
        <ScriptEditor
          name={name}
          text={text}
          errors={errors ?? []}
          onEdit={(script) => change({ example: "own", name, script })}
        />
        <Tables names={tables.names} />
        <ScriptReference />
      </Card>
      <div class="stack" key={name}>
        {model && model.params.length > 0 && <Params model={model} />}
        <Studies subject={subject} busy={busy}>
          {notices}
        </Studies>
      </div>
    </div>
  );
}

function ScriptPicker({ name, text }: { name: string; text: string }) {
  const [inputs, change] = useInputs();
  const openAction = useAction();
  const pick = (name: string) => {
    const { study = "odds", set = [] } = examples.find((example) => example.name === name) ?? {};
    change({ ...modelInputs, example: name, study, set });
  };
  const open = async (file: File) => {
    const name = file.name.replace(/(\.[^.]*)?$/, ".star");
    const script = await file.text();
    change({ ...modelInputs, example: "own", name, script });
  };
  const isOwn = !examples.some((example) => example.name === inputs.example);
  const own = isOwn || inputs.script ? [["own", `Your script: ${inputs.name || defaultFileName}`] as const] : [];
  return (
    <>
      <div class="lab-toolbar">
        <Select
          label="Script"
          value={isOwn ? "own" : inputs.example}
          options={[...own, ...examples.map(({ name, title }) => [name, title] as const)]}
          onChange={pick}
        />
        <FileButton label="Open" accept=".star,.py,.txt" onFile={(file) => openAction.run(() => open(file))} />
        <button type="button" onClick={() => saveBlob(new Blob([text]), name)}>
          Save
        </button>
      </div>
      <ErrorMessage problem={openAction.problem} />
      {!isOwn && inputs.script && (
        <p class="row muted small">
          Editing this example will replace your own script.
          <button type="button" onClick={() => saveBlob(new Blob([inputs.script]), inputs.name || defaultFileName)}>
            Save yours first
          </button>
        </p>
      )}
    </>
  );
}

interface ScriptEditorProps {
  name: string;
  text: string;
  errors: Fault[];
  onEdit: (text: string) => void;
}

function ScriptEditor(props: ScriptEditorProps) {
  const { text, errors } = props;
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [editor, setEditor] = useState<Editor>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    // CodeMirror is large, so it is loaded only when a script is shown.
    import("./editor").then(
      ({ Editor }) => {
        if (!host.current) return;
        const onEdit = (text: string) => latest.current.onEdit(text);
        setEditor(new Editor(host.current, latest.current.text, onEdit));
      },
      () => setProblem(toProblem("the editor could not be loaded; reload the page")),
    );
  }, []);
  useEffect(() => () => editor?.destroy(), [editor]);
  // Use a layout effect. An ordinary effect could run after the next keystroke, and overwrite it with old text.
  useLayoutEffect(() => editor?.show(text), [editor, text]);
  useEffect(() => editor?.mark(errors), [editor, JSON.stringify(errors)]);
  return (
    <div class="field">
      <ErrorMessage problem={problem} />
      <div class="lab-editor" ref={host} aria-busy={!editor && !problem} />
      <p class="muted">
        The language is Starlark, a small dialect of Python. The script runs as you type. <kbd>Ctrl+]</kbd> and{" "}
        <kbd>Ctrl+[</kbd> change the indentation, and <kbd>Tab</kbd> leaves the editor.
      </p>
    </div>
  );
}
