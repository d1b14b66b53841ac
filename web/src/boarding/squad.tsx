import { useEffect } from "preact/hooks";
import { call } from "../api/client";
import { FileButton } from "../ui/buttons";
import { Checkbox, GroupError, NumberField, Slider } from "../ui/fields";
import { useFileImport } from "../ui/file-import";
import { Card } from "../ui/layout";
import { NumberInput } from "../ui/number-input";
import { RowList } from "../ui/row-list";
import {
  capacityOf,
  formatGroups,
  formatMarine,
  type Group,
  inputLabels,
  type Props,
  parseGroups,
  rankedRoster,
} from "./inputs";

type SquadProps = Props & { error?: string };

export function Squad({ mechanicsError, ...props }: SquadProps & { mechanicsError?: string }) {
  const { inputs, change } = props;
  const mechanics = inputs.mechanics.split(",").map(Number);
  const rosterHasMechanics = Boolean(rankedRoster(inputs, 0)[0]?.mechanical);
  const setMechanic = (index: number, skill: number) => {
    const skills = [mechanics[0], mechanics[1] ?? 0].with(index, skill);
    change({ mechanics: skills.join(",") });
  };
  return (
    <Card>
      <RosterImport {...props} />
      {inputs.roster.length > 0 ? <Roster {...props} /> : <GroupEditor {...props} />}
      {!rosterHasMechanics && (
        <div class="fields">
          {["Best mechanic", "Second mechanic"].map((label, i) => (
            <NumberField
              key={label}
              label={label}
              min={0}
              max={props.ships.max_skill}
              value={mechanics[i] ?? 0}
              onChange={(skill) => setMechanic(i, skill)}
            />
          ))}
        </div>
      )}
      <GroupError error={mechanicsError} />
      <Checkbox label={inputLabels.pod} value={inputs.pod} onChange={(pod) => change({ pod })} />
    </Card>
  );
}

/** Edits the squad as groups of marines with the same skill. A single group gets sliders; several get a row each. */
function GroupEditor({ inputs, change, ships, error }: SquadProps) {
  const groups = parseGroups(inputs.marines);
  const capacity = capacityOf(inputs, ships);
  const set = (groups: Group[]) => change({ marines: formatGroups(groups) });
  const [first = { count: 0, skill: 0 }] = groups;
  const size = groups.reduce((size, group) => size + group.count, 0);
  const next = { count: 1, skill: Math.max((groups.at(-1)?.skill ?? 0) - 10, 0) };
  // Adding a group to a full squad takes one marine from the first group.
  const changeGroups = (all: Group[]) => {
    const needsRoom = all.length > groups.length && size === capacity && first.count > 1;
    set(needsRoom ? all.with(0, { ...first, count: first.count - 1 }) : all);
  };
  const isMixed = groups.length > 1;
  return (
    <div class={isMixed ? "many-groups" : "single-group"}>
      <RowList
        label={`Marines by fighting skill: ${size} of ${capacity}`}
        rowName="Group"
        rows={groups}
        onChange={changeGroups}
        addLabel="Add marines of another skill"
        next={next}
        minRows={1}
        error={error}
      >
        {(group, set, name) =>
          isMixed ? (
            <>
              <NumberInput
                aria-label={`${name}: marines`}
                min={1}
                max={capacity}
                value={group.count}
                onChange={(count) => set({ ...group, count })}
              />
              <span class="muted small">of</span>
              <input
                type="range"
                aria-label={`${name}: skill, slider`}
                max={ships.max_skill}
                value={group.skill}
                onInput={(event) => set({ ...group, skill: event.currentTarget.valueAsNumber })}
              />
              <NumberInput
                aria-label={`${name}: skill`}
                min={0}
                max={ships.max_skill}
                value={group.skill}
                onChange={(skill) => set({ ...group, skill })}
              />
            </>
          ) : (
            <>
              <Slider
                label={inputLabels.marines}
                min={1}
                max={capacity}
                value={group.count}
                onChange={(count) => set({ ...group, count })}
              />
              <Slider
                label="Fighting skill"
                min={0}
                max={ships.max_skill}
                value={group.skill}
                onChange={(skill) => set({ ...group, skill })}
              />
            </>
          )
        }
      </RowList>
    </div>
  );
}

/**
 * The card's heading, with a button that imports a roster file. The server parses it, and the marines go into the
 * URL.
 */
function RosterImport({ inputs, change }: Props) {
  const fileImport = useFileImport(async (roster, encoding) => {
    const { result, warnings } = await call("boarding/roster", { roster, encoding });
    change({ roster: result.marines.map(formatMarine), sent: "best" });
    return warnings;
  });
  const isOpen = inputs.roster.length > 0;
  useEffect(() => {
    if (!isOpen) fileImport.dismiss();
  }, [isOpen]);
  return (
    <>
      <header class="heading" aria-busy={fileImport.busy}>
        <h2>Your squad</h2>
        <FileButton label="Open a roster" accept=".csv,.tsv,.txt,.xlsx" onFile={fileImport.open} />
      </header>
      {fileImport.messages}
    </>
  );
}

function Roster({ inputs, change, ships, error }: Props & { error?: string }) {
  const capacity = capacityOf(inputs, ships);
  const roster = rankedRoster(inputs, capacity);
  const sent = roster.filter((marine) => marine.sent).map((marine) => marine.place);
  const send = (place: number, isSent: boolean) => {
    const next = isSent ? [...sent, place] : sent.filter((other) => other !== place);
    change({ sent: next.join(",") });
  };
  return (
    <>
      <div class="roster scroll-area">
        <table>
          <thead>
            <tr>
              <th scope="col" class="align-left">
                {sent.length} sent, with room for {capacity}
              </th>
              <th scope="col">Fight</th>
              <th scope="col">Mech</th>
            </tr>
          </thead>
          <tbody>
            {roster.map(({ place, name, fighting, mechanical, sent }) => (
              <tr key={place}>
                <th scope="row" class="align-left">
                  <Checkbox label={name} value={sent} onChange={(isSent) => send(place, isSent)} />
                </th>
                <td>{fighting}</td>
                <td>{mechanical || "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <GroupError error={error} />
      <div class="row">
        <button type="button" disabled={inputs.sent === "best"} onClick={() => change({ sent: "best" })}>
          Send the best
        </button>
        <button type="button" onClick={() => change({ roster: [], sent: "best" })}>
          Close the roster
        </button>
      </div>
    </>
  );
}
