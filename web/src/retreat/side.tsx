import type { HeroesNames } from "../api/types.gen";
import { Check, NumberField, NumberInput } from "../ui/fields";
import { capital, fixed } from "../ui/format";
import { Card } from "../ui/layout";
import { Rows } from "../ui/rows";
import { type Counted, type Props, readCounted, writeCounted } from "./inputs";

const strengthOf = (strength?: number) => strength !== undefined && <span class="quiet small">strength {fixed(strength)}</span>;

export function Computer(props: Props & { strength?: number }) {
  const { inputs, change, fault } = props;
  return (
    <Card title="The computer" class="side" tools={strengthOf(props.strength)}>
      <Army {...props} owner="Its" input="army" />
      <Artifacts {...props} />
      <Hero {...props} owner="Its" prefix="" />
      <NumberField
        label="Experience"
        min={0}
        value={inputs.experience}
        onChange={(experience) => change({ experience })}
        fault={fault("experience")}
      />
    </Card>
  );
}

export function You(props: Props & { strength?: number; advice?: string[] }) {
  const { inputs, change } = props;
  return (
    <Card title="You" class="side" tools={strengthOf(props.strength)}>
      <Army {...props} owner="Your" input="against" />
      <Check label="A hero leads your army" value={!inputs.no_hero} onChange={(led) => change({ no_hero: !led })} />
      {!inputs.no_hero && <Hero {...props} owner="Your" prefix="my_" />}
    </Card>
  );
}

function Army({
  inputs,
  change,
  names,
  fault,
  owner,
  input,
  advice,
}: Props & { owner: string; input: "army" | "against"; advice?: string[] }) {
  const stacks = inputs[input].map(readCounted);
  const unused = names.creatures.find(({ name }) => !stacks.some((stack) => stack.name === name));
  return (
    <Rows<Counted>
      label="Army"
      rowName={`${owner} stack`}
      rows={stacks}
      onChange={(stacks) => change({ [input]: stacks.map(writeCounted) })}
      addLabel={`Add to ${owner.toLowerCase()} army`}
      next={unused && stacks.length < names.max_stacks ? { count: 10, name: unused.name } : undefined}
      least={1}
      fault={fault(input)}
    >
      {(stack, set, name, i) => (
        <>
          <NumberInput aria-label={`${name}: count`} min={1} value={stack.count} onChange={(count) => set({ ...stack, count })} />
          <NameList
            label={`${name}: creature`}
            value={stack.name}
            groups={creaturesOf(names, stack.count)}
            onChange={(name) => set({ ...stack, name })}
          />
          <button
            type="button"
            class="acted"
            aria-label={`${name}: acted`}
            title="It has moved this round"
            aria-pressed={stack.acted}
            onClick={() => set({ ...stack, acted: !stack.acted })}
          >
            acted
          </button>
          {advice?.[i] && <p class="advice quiet">{advice[i]}</p>}
        </>
      )}
    </Rows>
  );
}

function creaturesOf({ creatures }: HeroesNames, count: number): Groups {
  return [...new Set(creatures.map((creature) => creature.faction))].map((faction) => [
    capital(faction),
    creatures
      .filter((creature) => creature.faction === faction)
      .map(({ name, plural }) => [name, capital(count === 1 ? name : plural)]),
  ]);
}

function Artifacts({ inputs, change, names, fault }: Props) {
  const all = names.artifacts.toSorted((a, b) => a.name.localeCompare(b.name));
  const groups: Groups = [["Artifact and worth", all.map(({ name, worth }) => [name, `${name} · ${fixed(worth)}`])]];
  return (
    <Rows
      label="Artifacts, which it flees to save"
      rowName="Artifact"
      rows={inputs.artifacts}
      onChange={(artifacts) => change({ artifacts })}
      addLabel="Add an artifact"
      next={all.find(({ name }) => !inputs.artifacts.includes(name))?.name}
      fault={fault("artifacts")}
    >
      {(artifact, set, name) => <NameList label={name} value={artifact} groups={groups} onChange={set} />}
    </Rows>
  );
}

const figures = ["attack", "defence", "power", "morale", "luck"] as const;

function Hero({ inputs, change, names, fault, owner, prefix }: Props & { owner: string; prefix: "" | "my_" }) {
  const spells = inputs[`${prefix}spells`].map(readCounted);
  const all = names.spells.toSorted();
  const unknown = all.find((name) => !spells.some((spell) => spell.name === name));
  return (
    <>
      <fieldset class="field hero">
        <legend>{owner} hero, with artifacts counted in</legend>
        <div>
          {figures.map((figure) => {
            const key = `${prefix}${figure}` as const;
            return (
              <NumberField
                key={key}
                label={capital(figure)}
                value={inputs[key]}
                onChange={(value) => change({ [key]: value })}
                fault={fault(key)}
              />
            );
          })}
        </div>
      </fieldset>
      <Rows<Counted>
        label="Combat spells, with their charges"
        rowName={`${owner} spell`}
        rows={spells}
        onChange={(spells) => change({ [`${prefix}spells`]: spells.map(writeCounted) })}
        addLabel={`Add to ${owner.toLowerCase()} spells`}
        next={unknown ? { count: 1, name: unknown } : undefined}
        fault={fault(`${prefix}spells`)}
      >
        {(spell, set, name) => (
          <>
            <NumberInput
              aria-label={`${name}: charges`}
              min={0}
              value={spell.count}
              onChange={(count) => set({ ...spell, count })}
            />
            <NameList
              label={name}
              value={spell.name}
              groups={[["Combat spells", all.map((name) => [name, capital(name)])]]}
              onChange={(name) => set({ ...spell, name })}
            />
          </>
        )}
      </Rows>
    </>
  );
}

type Groups = [title: string, options: [value: string, name: string][]][];

/** A link that was written by hand may spell a name its own way. That is shown as it is, and the server judges it. */
function NameList({
  label,
  value,
  groups,
  onChange,
}: {
  label: string;
  value: string;
  groups: Groups;
  onChange: (value: string) => void;
}) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {!groups.some(([, options]) => options.some(([option]) => option === value)) && <option value={value}>{value}</option>}
      {groups.map(([title, options]) => (
        <optgroup key={title} label={title}>
          {options.map(([option, name]) => (
            <option key={option} value={option}>
              {name}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
