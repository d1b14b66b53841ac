import { useState } from "preact/hooks";
import { call, uploadOf } from "../api/client";
import { useDeed } from "../api/work";
import { FileButton } from "../ui/buttons";
import { Check, NumberField, NumberInput, Slider } from "../ui/fields";
import { sentence } from "../ui/format";
import { Card } from "../ui/layout";
import { Rows } from "../ui/rows";
import { Trouble } from "../ui/trouble";
import { type Group, groupsOf, type Props, roomOf, rosterOf, writeGroups, writeMarine } from "./inputs";

type SquadProps = Props & { fault?: string };

export function Squad({ mechanicsFault, ...props }: SquadProps & { mechanicsFault?: string }) {
  const { inputs, change } = props;
  const reading = useDeed();
  const [warnings, setWarnings] = useState<string[]>([]);
  const read = (file: File) =>
    reading.run(async () => {
      const { result, warnings } = await call("boarding/roster", { roster: await uploadOf(file) });
      change({ roster: result.marines.map(writeMarine), sent: "best" });
      setWarnings(warnings);
    });
  const hasRoster = inputs.roster.length > 0;
  const mechanics = inputs.mechanics.split(",").map(Number);
  return (
    <Card
      title="Your squad"
      busy={reading.busy}
      tools={<FileButton label="Open a roster" accept=".csv,.tsv,.txt,.xlsx" onFile={read} />}
    >
      <Trouble problem={reading.problem} />
      {hasRoster && warnings.length > 0 && (
        <div class="notice warning" role="status">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </div>
      )}
      {hasRoster ? <Roster {...props} /> : <Groups {...props} />}
      {!rosterOf(inputs, 0)[0]?.mechanical && (
        <div class="fields">
          {["Best mechanic", "Second mechanic"].map((label, i) => (
            <NumberField
              key={label}
              label={label}
              min={0}
              max={props.ships.max_skill}
              value={mechanics[i] ?? 0}
              onChange={(skill) => change({ mechanics: [mechanics[0], mechanics[1] ?? 0].with(i, skill).join(",") })}
              fault={mechanicsFault?.includes(`"${mechanics[i]}"`) ? mechanicsFault.replace(/^marines: /, "") : undefined}
            />
          ))}
        </div>
      )}
      <Check label="They come in a boarding pod" value={inputs.pod} onChange={(pod) => change({ pod })} />
    </Card>
  );
}

/** Marines by their skill. One group has sliders, and several have a row each. */
function Groups({ inputs, change, ships, fault }: SquadProps) {
  const [groups, room] = [groupsOf(inputs.marines), roomOf(inputs, ships)];
  const set = (groups: Group[]) => change({ marines: writeGroups(groups) });
  const [first = { count: 0, skill: 0 }] = groups;
  const size = groups.reduce((size, group) => size + group.count, 0);
  const next = { count: 1, skill: Math.max((groups.at(-1)?.skill ?? 0) - 10, 0) };
  // A full squad makes room for the new marine.
  const resize = (all: Group[]) =>
    set(all.length > groups.length && size === room && first.count > 1 ? all.with(0, { ...first, count: first.count - 1 }) : all);
  const isMixed = groups.length > 1;
  return (
    <div class={isMixed ? "mixed" : "alike"}>
      <Rows
        label={`Marines by fighting skill: ${size} of ${room}`}
        rowName="Group"
        rows={groups}
        onChange={resize}
        addLabel="Add marines of another skill"
        next={next}
        least={1}
        fault={fault}
      >
        {(group, set, name) =>
          isMixed ? (
            <>
              <NumberInput
                aria-label={`${name}: marines`}
                min={1}
                max={room}
                value={group.count}
                onChange={(count) => set({ ...group, count })}
              />
              <span class="quiet small">of</span>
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
              <Slider label="Marines" min={1} max={room} value={group.count} onChange={(count) => set({ ...group, count })} />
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
      </Rows>
    </div>
  );
}

function Roster({ inputs, change, ships, fault }: SquadProps) {
  const room = roomOf(inputs, ships);
  const roster = rosterOf(inputs, room);
  const sent = roster.filter((marine) => marine.sent).map((marine) => marine.place);
  const send = (place: number, goes: boolean) =>
    change({ sent: (goes ? [...sent, place] : sent.filter((other) => other !== place)).join(",") });
  return (
    <>
      <div class="roster scroller">
        <table>
          <thead>
            <tr>
              <th scope="col" class="text">
                {sent.length} sent, with room for {room}
              </th>
              <th scope="col">Fight</th>
              <th scope="col">Mech</th>
            </tr>
          </thead>
          <tbody>
            {roster.map(({ place, name, fighting, mechanical, sent }) => (
              <tr key={place}>
                <th scope="row" class="text">
                  <Check label={name} value={sent} onChange={(goes) => send(place, goes)} />
                </th>
                <td>{fighting}</td>
                <td>{mechanical || "–"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {fault && (
        <p class="fault small" role="alert">
          {sentence(fault)}
        </p>
      )}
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
