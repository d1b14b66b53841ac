import { useRef, useState } from "preact/hooks";
import { call, download } from "../api/client";
import type { Problem } from "../api/types.gen";
import { faultOf, useCall } from "../api/work";
import { DeedButton, FileButton } from "../ui/buttons";
import { Check, NumberField } from "../ui/fields";
import { capital, count } from "../ui/format";
import { Card } from "../ui/layout";
import { useOpening } from "../ui/opening";
import { Trouble } from "../ui/trouble";
import { Editor, type Mark } from "./editor";
import { listName, listOf, type Settings } from "./inputs";

interface Props {
  text?: string;
  exampleText?: string;
  unplayed: boolean;
  edit: (text: string) => void;
  settings: Settings;
  run: (settings: Settings) => void;
  /** What the contest found wrong with its settings. */
  problem?: Problem;
}

const allWorlds = ["small", "medium", "large"];

export function Entries({ text, exampleText, unplayed, edit, settings: played, run, problem }: Props) {
  const { marks, tribes, checking, failure } = useChecked(text);
  const faults = marks.filter((mark) => mark.kind === "fault").length;
  const opening = useOpening(async (entries, encoding) => {
    const { result, warnings } = await call("goblins/text", { entries, encoding });
    edit(result.text);
    return warnings;
  });
  const [dragging, setDragging] = useState(false);
  const [settings, setSettings] = useState<Settings>(() => {
    const { games, seed, worlds, settle } = played;
    return { games, seed, worlds, settle };
  });
  const set = (change: Partial<Settings>) => setSettings({ ...settings, ...change });
  const worlds = settings.worlds.length > 0 ? settings.worlds : allWorlds;
  const toggle = (world: string, on: boolean) => {
    const next = allWorlds.filter((other) => (other === world ? on : worlds.includes(other)));
    set({ worlds: next.length === allWorlds.length ? [] : next.length > 0 ? next : worlds });
  };
  const hasFile = (event: DragEvent) => {
    const has = event.dataTransfer?.types.includes("Files") ?? false;
    if (has) event.preventDefault();
    return has;
  };

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: "Open a file" does the same
    <div
      class={`entries ${dragging ? "dragging" : ""}`}
      onDragOver={(event) => setDragging(hasFile(event))}
      onDragLeave={() => setDragging(false)}
      onDrop={(event) => {
        const file = hasFile(event) && event.dataTransfer?.files[0];
        if (file) opening.open(file);
        setDragging(false);
      }}
    >
      <Card
        title="Entries"
        busy={checking || opening.busy || text === undefined}
        tools={
          <>
            <FileButton label="Open a file" onFile={opening.open} />
            <DeedButton label="Template" deed={() => download("goblins/template", {}, "entries.xlsx")} />
          </>
        }
      >
        {opening.notes}
        <Editor
          text={text ?? ""}
          marks={marks}
          onChange={(text) => {
            opening.forget();
            edit(text);
          }}
        >
          <p class="tally" role="status">
            {faults > 0 ? (
              <strong class="fault">{count(faults, "fault")} to mend.</strong>
            ) : (
              tribes !== undefined && <strong>{count(tribes, "tribe")}, and no faults.</strong>
            )}{" "}
            <span class="quiet">Type or paste here, or drop a workbook or a CSV file.</span>
          </p>
        </Editor>
        <Trouble problem={failure} />
        <form
          class="stack"
          noValidate
          onSubmit={(event) => {
            event.preventDefault();
            run(settings);
          }}
        >
          <div class="fields">
            <NumberField
              label="Games a world"
              min={1}
              value={settings.games}
              onChange={(games) => set({ games })}
              fault={faultOf(problem, "games")}
            />
            <NumberField
              label="Seed"
              min={0}
              value={settings.seed}
              onChange={(seed) => set({ seed })}
              fault={faultOf(problem, "seed")}
            />
          </div>
          <details open={played.worlds.length > 0 || played.settle !== 0}>
            <summary>Worlds, and stopping early</summary>
            <div class="stack">
              <div class="row worlds">
                {allWorlds.map((world) => (
                  <Check
                    key={world}
                    label={`${capital(world)} world`}
                    value={worlds.includes(world)}
                    onChange={(on) => toggle(world, on)}
                  />
                ))}
              </div>
              <NumberField
                label="Top places to decide"
                hint="The contest stops early once their order is beyond luck. With 0, it plays every game."
                min={0}
                value={settings.settle}
                onChange={(settle) => set({ settle })}
                fault={faultOf(problem, "settle")}
              />
            </div>
          </details>
          <div class="row">
            <button type="submit" class="primary" disabled={faults > 0 || !text}>
              Run the contest
            </button>
            {!text && exampleText && (
              <button type="button" onClick={() => edit(exampleText)}>
                Use the example
              </button>
            )}
            {text && unplayed && <span class="quiet small">This list is not played yet.</span>}
          </div>
        </form>
      </Card>
    </div>
  );
}

/** What the server makes of a list. Its marks stay while it reads the next change, so that they do not blink. */
function useChecked(text?: string) {
  const check = useCall("goblins/check", text ? { entries: listOf(text) } : undefined);
  const last = useRef<{ marks: Mark[]; tribes?: number }>({ marks: [] });
  if (!check.busy) {
    const faults = check.problem?.errors?.map(({ line = 0, message }): Mark => ({ kind: "fault", line, message }));
    last.current = {
      marks: faults ?? check.warnings.map(markOf),
      tribes: check.fresh ? check.result?.entries.length : undefined,
    };
  }
  return { ...last.current, checking: check.busy, failure: check.problem?.errors ? undefined : check.problem };
}

function markOf(warning: string): Mark {
  const [place = "", line = 0] = warning.match(`^${listName}:(?:(\\d+):)? `) ?? [];
  return { kind: "warning", line: Number(line), message: warning.slice(place.length) };
}
