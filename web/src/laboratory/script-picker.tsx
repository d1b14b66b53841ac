import { useLayoutEffect, useRef } from "preact/hooks";
import { checkFileSize, saveBlob } from "../api/client";
import { useAction } from "../api/hooks";
import { useTypedText } from "../shell/typed-text";
import { FileButton } from "../ui/buttons";
import { Field, TextField } from "../ui/fields";
import { useObservable } from "../ui/observable";
import { ErrorMessage } from "../ui/status";
import { examples, newScript } from "./examples";
import { hasModelInputs, modelInputs, useInputs } from "./inputs";
import {
  addScript,
  addScriptOnce,
  deleteScript,
  isSameScript,
  type SavedScript,
  savedScripts,
  toFileName,
  useShownScript,
} from "./saved-scripts";

const noScript: SavedScript = { name: "", script: "", table: [], encoding: "" };

/** Chooses an example or one of the user's scripts, and manages the list of them. */
export function ScriptPicker() {
  const [inputs, change] = useInputs();
  const { shown, isExample, edit } = useShownScript();
  const saved = useObservable(savedScripts);
  const [newName, setNewName] = useTypedText(`name for ${shown.name}`);
  const opening = useAction(shown);

  // The script is safe in the list, but its parameters and ranges are reset, and so are an old link's own tables.
  const example = examples.find(({ name }) => name === inputs.example);
  const losesInputs = hasModelInputs(inputs, example?.set) || (isExample && shown.table.length > 0);
  const switchCause = losesInputs ? "switching to another script" : undefined;
  const showOwn = (script: SavedScript, cause = switchCause) =>
    change({ ...modelInputs, ...script, example: "own" }, cause);
  const showExample = (name: string | undefined, cause = switchCause) => {
    const { study = "odds", set = [] } = examples.find((example) => example.name === name) ?? {};
    change({ ...modelInputs, ...noScript, example: name, study, set }, cause);
  };
  const pick = (value: string) => {
    const own = saved.find(({ name }) => value === `own ${name}`);
    if (own) showOwn(own);
    else showExample(value);
  };
  const create = () => {
    showOwn(addScript({ ...noScript, name: toFileName(""), script: newScript }));
    change({ study: "odds" });
  };
  const open = (file: File) =>
    opening.run(async (signal) => {
      checkFileSize(file);
      const script = await file.text();
      if (script.includes("\0")) throw new Error(`the file ${file.name} is not a script in UTF-8 text`);
      const name = toFileName(file.name.replace(/\.(py|txt)$/i, ""));
      // A script that was edited elsewhere and opened again still needs its tables.
      const { table, encoding } = savedScripts.value.find((other) => other.name === name) ?? noScript;
      const added = addScriptOnce({ name, script, table, encoding });
      if (!signal.aborted) showOwn(added);
    });
  const remove = () => {
    deleteScript(shown);
    const cause = `deleting ${shown.name}`;
    const next = savedScripts.value.at(-1);
    if (next) showOwn(next, cause);
    else showExample(undefined, cause);
  };
  const rename = (name: string) => {
    setNewName(undefined);
    edit({ name: toFileName(name) });
  };

  const isListed = saved.some((other) => isSameScript(other, shown));
  const ownValue = isListed ? `own ${shown.name}` : "own";
  return (
    <>
      <Field label="Script">
        {(control) => (
          <select {...control} value={example?.name ?? ownValue} onChange={(event) => pick(event.currentTarget.value)}>
            {!isExample && !isListed && <option value="own">{shown.name} (changed in another tab)</option>}
            {saved.length > 0 && (
              <optgroup label="Your scripts">
                {saved.map(({ name }) => (
                  <option key={name} value={`own ${name}`}>
                    {name}
                  </option>
                ))}
              </optgroup>
            )}
            <optgroup label="Examples">
              {examples.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </optgroup>
          </select>
        )}
      </Field>
      <div class="row lab-script-tools no-print">
        <button type="button" onClick={create}>
          New
        </button>
        <FileButton label="Open" onFile={open} />
        <button type="button" onClick={() => saveBlob(new Blob([shown.script]), shown.name)}>
          Save
        </button>
        <button type="button" disabled={isExample} onClick={() => setNewName(shown.name.replace(/\.star$/, ""))}>
          Rename
        </button>
        <button type="button" disabled={isExample} onClick={remove}>
          Delete
        </button>
      </div>
      {!isExample && newName !== undefined && <RenameForm name={newName} onChange={setNewName} onSubmit={rename} />}
      <ErrorMessage problem={opening.problem} />
    </>
  );
}

interface RenameFormProps {
  name: string;
  /** It is called with no name to cancel. */
  onChange: (name?: string) => void;
  onSubmit: (name: string) => void;
}

function RenameForm({ name, onChange, onSubmit }: RenameFormProps) {
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const input = form.current?.querySelector("input");
    input?.focus();
    input?.select();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit(name);
  };
  return (
    <form class="lab-toolbar" ref={form} onSubmit={submit} onKeyDown={(event) => event.key === "Escape" && onChange()}>
      <TextField label="New name" value={name} onChange={onChange} />
      <button type="submit" class="primary" disabled={name.trim() === ""}>
        OK
      </button>
      <button type="button" aria-label="Cancel renaming" onClick={() => onChange()}>
        Cancel
      </button>
    </form>
  );
}
