import { useRef, useState } from "preact/hooks";
import { call, download } from "../api/client";
import { errorText, fieldError } from "../api/errors";
import { useCall } from "../api/hooks";
import type { Problem } from "../api/types.gen";
import { ActionButton, FileButton } from "../ui/buttons";
import { Checkbox, NumberField, TextField } from "../ui/fields";
import { useFileImport } from "../ui/file-import";
import { capitalise, formatCount } from "../ui/format";
import { Card } from "../ui/layout";
import { ErrorMessage } from "../ui/status";
import {
  type Change,
  editedSettings,
  editSettings,
  gamesOf,
  type Inputs,
  inputLabels,
  listUpload,
  listWarning,
  playedSettings,
  type Settings,
} from "./inputs";
import { type Diagnostic, ListEditor } from "./list-editor";

interface Props {
  inputs: Inputs;
  change: Change;
  text?: string;
  exampleText?: string;
  unplayed: boolean;
  edit: (text: string, cause?: string) => void;
  run: () => void;
  /** The contest's failure, whose errors are shown at the settings that they are about. */
  problem?: Problem;
}

const allWorlds = ["small", "medium", "large"];

export function Entries({ inputs, change, text, exampleText, unplayed, edit, run, problem }: Props) {
  const { diagnostics, tribes, checking, checkProblem } = useListCheck(text);
  const errors = diagnostics.filter((diagnostic) => diagnostic.kind === "error").length;
  const fileImport = useFileImport(
    async (entries, encoding, signal) => {
      const { result, warnings } = await call("goblins/text", { entries, encoding }, signal);
      signal.throwIfAborted();
      edit(result.text, `opening ${entries.name}`);
      return warnings;
    },
    [inputs.entries, inputs.edited, inputs.emptied],
  );
  const [dragging, setDragging] = useState(false);
  const played = playedSettings(inputs);
  const settings = editedSettings(inputs);
  const set = (changes: Partial<Settings>) => change(editSettings(inputs, { ...settings, ...changes }));
  const errorOf = (key: keyof Settings) => (settings[key] === played[key] ? fieldError(problem, key) : undefined);
  // The rarer settings are revealed once they are in use, and do not close while the user is changing them.
  const showsMore = useRef(false);
  showsMore.current ||= settings.worlds.length > 0 || settings.settle !== 0;
  const worlds = settings.worlds.length > 0 ? settings.worlds : allWorlds;
  const toggle = (world: string, on: boolean) => {
    const next = allWorlds.filter((other) => (other === world ? on : worlds.includes(other)));
    if (next.length === 0) {
      set({ worlds }); // keep at least one world
    } else {
      set({ worlds: next.length === allWorlds.length ? [] : next });
    }
  };
  const hasFile = (event: DragEvent) => {
    const has = event.dataTransfer?.types.includes("Files") ?? false;
    if (has) event.preventDefault();
    return has;
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: keyboard users can use "Open a file" instead of dropping one
    <div
      class={`entries ${dragging ? "dragging" : ""}`}
      onDragOver={(event) => setDragging(hasFile(event))}
      onDragLeave={() => setDragging(false)}
      onDrop={(event) => {
        const file = hasFile(event) && event.dataTransfer?.files[0];
        if (file) fileImport.open(file);
        setDragging(false);
      }}
    >
      <Card
        title="Entries"
        busy={checking || fileImport.busy || text === undefined}
        tools={
          <>
            <FileButton label="Open a file" onFile={fileImport.open} />
            <ActionButton label="Template" action={() => download("goblins/template", {}, "entries.xlsx")} />
          </>
        }
      >
        {fileImport.messages}
        <ListEditor
          text={text ?? ""}
          diagnostics={diagnostics}
          onChange={(text) => {
            fileImport.dismiss();
            edit(text);
          }}
        >
          <p class={checking ? "list-status stale" : "list-status"} role="status">
            <ListVerdict errors={errors} tribes={tribes} />{" "}
            <span class="muted">Type or paste here, or drop a workbook or a CSV file.</span>
          </p>
        </ListEditor>
        <ErrorMessage problem={checkProblem} />
        <form
          class="stack"
          noValidate
          onSubmit={(event) => {
            event.preventDefault();
            run();
          }}
        >
          <div class="fields">
            <NumberField
              label={inputLabels.games}
              min={1}
              value={gamesOf(settings)}
              hint={settings.settle > 0 ? "At most: the contest may stop earlier." : undefined}
              onChange={(games) => set({ games })}
              error={errorOf("games")}
            />
            <TextField
              label={inputLabels.seed}
              value={settings.seed}
              onChange={(seed) => set({ seed })}
              error={errorOf("seed")}
            />
          </div>
          <details open={showsMore.current}>
            <summary>Worlds, and stopping early</summary>
            <div class="stack">
              <div class="row worlds">
                {allWorlds.map((world) => (
                  <Checkbox
                    key={world}
                    label={`${capitalise(world)} world`}
                    value={worlds.includes(world)}
                    onChange={(on) => toggle(world, on)}
                  />
                ))}
              </div>
              <NumberField
                label={inputLabels.settle}
                hint="The contest stops early once their order cannot be due to luck. With 0, it plays every game."
                min={0}
                value={settings.settle}
                onChange={(settle) => set({ settle })}
                error={errorOf("settle")}
              />
            </div>
          </details>
          <div class="row">
            <button type="submit" class="primary" disabled={!text || (!checking && (errors > 0 || tribes === 1))}>
              Run the contest
            </button>
            {!text && exampleText && (
              <button type="button" onClick={() => edit(exampleText)}>
                Use the example
              </button>
            )}
            {text && unplayed && <span class="muted small">This list has not been played yet.</span>}
          </div>
        </form>
      </Card>
    </div>
  );
}

function ListVerdict({ errors, tribes }: { errors: number; tribes?: number }) {
  if (errors > 0) return <strong class="error-text">{formatCount(errors, "error")} to fix.</strong>;
  if (tribes === 1) return <strong class="error-text">1 tribe. A contest needs at least two.</strong>;
  return tribes === undefined ? null : <strong>{formatCount(tribes, "tribe")}, and no errors.</strong>;
}

/**
 * Has the server check an entry list. The previous diagnostics are kept during a check, so that they do not flicker.
 */
function useListCheck(text?: string) {
  const check = useCall("goblins/check", text ? { entries: listUpload(text) } : undefined);
  const last = useRef<{ diagnostics: Diagnostic[]; tribes?: number }>({ diagnostics: [] });
  if (!check.busy) {
    const errors = check.problem?.errors?.map(
      (error): Diagnostic => ({ kind: "error", line: error.line ?? 0, message: errorText(error) }),
    );
    last.current = {
      diagnostics: errors ?? check.warnings.map(warningDiagnostic),
      tribes: check.isCurrent ? check.result?.entries.length : undefined,
    };
  }
  return { ...last.current, checking: check.busy, checkProblem: check.problem?.errors ? undefined : check.problem };
}

function warningDiagnostic(warning: string): Diagnostic {
  return { kind: "warning", ...(listWarning(warning) ?? { line: 0, message: warning }) };
}
