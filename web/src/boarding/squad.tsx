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
  countMarines,
  formatGroups,
  formatMarine,
  hasMechanicalSkills,
  inputLabels,
  type Props,
  parseGroups,
  rankedRoster,
} from "./inputs";

/** More marines than the ship has room for may be entered, and then only the best of them board. */
const maxTypedMarines = 10_000;

type SquadProps = Props & { error?: string };

export function Squad({ mechanicsError, ...props }: SquadProps & { mechanicsError?: string }) {
  const { inputs, change } = props;
  const mechanics = inputs.mechanics.split(",").map(Number);
  const rosterHasMechanics = hasMechanicalSkills(rankedRoster(inputs, 0));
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
              enforceRange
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
  const size = countMarines(groups);
  const next = { count: 1, skill: Math.max((groups.at(-1)?.skill ?? 0) - 10, 0) };
  const isMixed = groups.length > 1;
  return (
    <div class={isMixed ? "many-groups" : "single-group"}>
      <RowList
        label={`Marines by fighting skill: ${size} of ${capacity}`}
        rowName="Group"
        rows={groups}
        onChange={(groups, cause) => change({ marines: formatGroups(groups) }, cause)}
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
                enforceRange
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
                enforceRange
                value={group.skill}
                onChange={(skill) => set({ ...group, skill })}
              />
            </>
          ) : (
            <>
              <Slider
                label={inputLabels.marines}
                min={1}
                max={maxTypedMarines}
                enforceRange
                slider={{ max: Math.max(capacity, group.count), step: 1 }}
                value={group.count}
                onChange={(count) => set({ ...group, count })}
              />
              <Slider
                label="Fighting skill"
                min={0}
                max={ships.max_skill}
                enforceRange
                value={group.skill}
                onChange={(skill) => set({ ...group, skill })}
              />
            </>
          )
        }
      </RowList>
      <TooManyNotice size={size} capacity={capacity} />
    </div>
  );
}

function TooManyNotice({ size, capacity }: { size: number; capacity: number }) {
  if (size <= capacity) return null;
  return (
    <p class="notice warning too-many" role="status">
      Only {capacity} of your {size} marines can board this ship, so the odds are for your best {capacity}.
    </p>
  );
}

/** The card's heading, with a button that imports a roster file. The server parses the file. */
function RosterImport({ inputs, change }: Props) {
  const isOpen = inputs.roster.length > 0;
  const fileImport = useFileImport(
    async (roster, encoding, signal) => {
      const { result, warnings } = await call("boarding/roster", { roster, encoding }, signal);
      change({ roster: result.marines.map(formatMarine), sent: "best" }, isOpen ? `opening ${roster.name}` : undefined);
      return warnings;
    },
    [inputs.marines, inputs.roster, inputs.sent],
  );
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
      <TooManyNotice size={sent.length} capacity={capacity} />
      <div class="row">
        <button
          type="button"
          disabled={inputs.sent === "best"}
          onClick={() => change({ sent: "best" }, "sending the best")}
        >
          Send the best
        </button>
        <button type="button" onClick={() => change({ roster: [], sent: "best" }, "closing the roster")}>
          Close the roster
        </button>
      </div>
    </>
  );
}
