import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { problemOf, save } from "../api/client";
import type { Fault, Problem } from "../api/types.gen";
import { useCall, useDeed } from "../api/work";
import { FileButton } from "../ui/buttons";
import { Select } from "../ui/fields";
import { Card } from "../ui/layout";
import { Status } from "../ui/status";
import { Trouble } from "../ui/trouble";
import type { Editor } from "./editor";
import { examples } from "./examples";
import { modelInputs, useInputs, useSettled } from "./inputs";
import { Vocabulary } from "./notation";
import { Params } from "./params";
import { Studies } from "./studies";
import { Tables, useTables } from "./tables";

/** A script is run once the typing has paused this long. */
const typingPause = 400;

const unnamed = "game.star";

export function Script() {
  const [inputs, change] = useInputs();
  const example = examples.find(({ name }) => name === inputs.example);
  const { name, text } = example ?? { name: inputs.name || unnamed, text: inputs.script };
  const tables = useTables(text);
  const source = { model: { name, text }, ...tables.input };
  const typing = !useSettled(JSON.stringify(source), typingPause) && (!example || tables.names.length > 0);
  const listed = useCall("models", typing || tables.missing ? undefined : source);
  const model = listed.result?.models.find((model) => model.name === name.replace(/\.star$/, ""));
  const [studyProblem, report] = useState<Problem>();
  const faults = (listed.problem ?? studyProblem)?.errors?.filter((fault) => fault.file === name && fault.line);
  const subject = model && { model, source: listed.fresh ? source : undefined, report };
  const busy = typing || listed.busy;
  const slow = useSettled(listed.busy, 1500) && listed.busy;
  const trouble = (
    <>
      {slow && (
        <p class="notice" role="status">
          The script's top level is still running. An edit stops it.
        </p>
      )}
      {tables.missing && <p class="notice warning">The script needs its table "{tables.missing}". Paste it, or open a file.</p>}
      <Status work={listed} />
    </>
  );
  return (
    <div class="split lab-script">
      <Card>
        <Shelf name={name} text={text} />
        <Code name={name} text={text} faults={faults ?? []} onEdit={(script) => change({ example: "own", name, script })} />
        <Tables names={tables.names} />
        <Vocabulary />
      </Card>
      <div class="stack" key={name}>
        {model && model.params.length > 0 && <Params model={model} />}
        <Studies subject={subject} busy={busy}>
          {trouble}
        </Studies>
      </div>
    </div>
  );
}

function Shelf({ name, text }: { name: string; text: string }) {
  const [inputs, change] = useInputs();
  const opening = useDeed();
  const pick = (name: string) => {
    const { study = "odds", set = [] } = examples.find((example) => example.name === name) ?? {};
    change({ ...modelInputs, example: name, study, set });
  };
  const open = async (file: File) =>
    change({ ...modelInputs, example: "own", name: file.name.replace(/(\.[^.]*)?$/, ".star"), script: await file.text() });
  const isOwn = !examples.some((example) => example.name === inputs.example);
  const own = isOwn || inputs.script ? [["own", `Your script: ${inputs.name || unnamed}`] as const] : [];
  return (
    <>
      <div class="lab-shelf">
        <Select
          label="Script"
          value={isOwn ? "own" : inputs.example}
          options={[...own, ...examples.map(({ name, title }) => [name, title] as const)]}
          onChange={pick}
        />
        <FileButton label="Open" accept=".star,.py,.txt" onFile={(file) => opening.run(() => open(file))} />
        <button type="button" onClick={() => save(new Blob([text]), name)}>
          Save
        </button>
      </div>
      <Trouble problem={opening.problem} />
      {!isOwn && inputs.script && (
        <p class="row quiet small">
          An edit here takes the place of your script.
          <button type="button" onClick={() => save(new Blob([inputs.script]), inputs.name || unnamed)}>
            Save yours first
          </button>
        </p>
      )}
    </>
  );
}

interface CodeProps {
  name: string;
  text: string;
  faults: Fault[];
  onEdit: (text: string) => void;
}

function Code(props: CodeProps) {
  const { text, faults } = props;
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [editor, setEditor] = useState<Editor>();
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    import("./editor").then(
      ({ Editor }) =>
        host.current && setEditor(new Editor(host.current, latest.current.text, (text) => latest.current.onEdit(text))),
      () => setProblem(problemOf("the editor could not be loaded; reload the page")),
    );
  }, []);
  useEffect(() => () => editor?.destroy(), [editor]);
  // At once: a moment later, another key may have made this text old.
  useLayoutEffect(() => editor?.show(text), [editor, text]);
  useEffect(() => editor?.mark(faults), [editor, JSON.stringify(faults)]);
  return (
    <div class="field">
      <Trouble problem={problem} />
      <div class="lab-editor" ref={host} aria-busy={!editor && !problem} />
      <p class="quiet">
        Starlark, a small Python. It runs as you type. <kbd>Ctrl+]</kbd> and <kbd>Ctrl+[</kbd> indent, and <kbd>Tab</kbd> moves
        on.
      </p>
    </div>
  );
}
