import { Check, NumberField, NumberInput, Slider } from "../ui/fields";
import { Card } from "../ui/layout";
import { Rows } from "../ui/rows";
import { type Group, groupsOf, type Props, roomOf, rosterOf, writeGroups } from "./inputs";
import { Roster, RosterFile } from "./roster";

type SquadProps = Props & { fault?: string };

export function Squad({ mechanicsFault, ...props }: SquadProps & { mechanicsFault?: string }) {
  const { inputs, change } = props;
  const mechanics = inputs.mechanics.split(",").map(Number);
  return (
    <Card>
      <RosterFile {...props} />
      {inputs.roster.length > 0 ? <Roster {...props} /> : <Groups {...props} />}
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
