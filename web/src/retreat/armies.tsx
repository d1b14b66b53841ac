import type { RetreatNames } from "../api/types.gen";
import { Checkbox, NumberField } from "../ui/fields";
import { capitalise, formatFixed } from "../ui/format";
import { Card } from "../ui/layout";
import { NumberInput } from "../ui/number-input";
import { RowList } from "../ui/row-list";
import { type CountedItem, formatCountedItem, inputLabels, type Props, parseCountedItem } from "./inputs";

/** The parts of the last result that are shown among the inputs. The page hides them once they are out of date. */
interface ResultProps {
  strength?: number;
  advice?: string[];
}

function StrengthNote({ strength }: ResultProps) {
  if (strength === undefined) return null;
  return <span class="strength muted small">strength {formatFixed(strength)}</span>;
}

export function ComputerCard(props: Props & ResultProps) {
  const { inputs, change, error } = props;
  return (
    <Card title="The computer" class="army-card" tools={<StrengthNote strength={props.strength} />}>
      <Army {...props} owner="Computer's" input="army" />
      <Artifacts {...props} />
      <Hero {...props} owner="Computer's" prefix="" />
      <NumberField
        label={inputLabels.experience}
        min={0}
        value={inputs.experience}
        onChange={(experience) => change({ experience })}
        error={error("experience")}
      />
    </Card>
  );
}

export function PlayerCard(props: Props & ResultProps) {
  const { inputs, change } = props;
  return (
    <Card title="You" class="army-card" tools={<StrengthNote strength={props.strength} />}>
      <Army {...props} owner="Your" input="against" />
      <Checkbox label="A hero leads your army" value={!inputs.no_hero} onChange={(led) => change({ no_hero: !led })} />
      {!inputs.no_hero && <Hero {...props} owner="Your" prefix="my_" />}
    </Card>
  );
}

interface ArmyProps extends Props {
  /** The word that starts the labels: "Your" or "Computer's". */
  owner: string;
  input: "army" | "against";
  /** One sentence for each stack. */
  advice?: string[];
}

function Army({ inputs, change, names, error, owner, input, advice }: ArmyProps) {
  const stacks = inputs[input].map(parseCountedItem);
  const unused = names.creatures.find(({ name }) => !stacks.some((stack) => stack.name === name));
  return (
    <RowList<CountedItem>
      label={inputLabels[input]}
      rowName={`${owner} stack`}
      rows={stacks}
      onChange={(stacks, cause) => change({ [input]: stacks.map(formatCountedItem) }, cause)}
      addLabel={`Add to ${owner.toLowerCase()} army`}
      next={unused && stacks.length < names.max_stacks ? { count: 10, name: unused.name } : undefined}
      minRows={1}
      error={error(input)}
    >
      {(stack, set, name, i) => (
        <>
          <NumberInput
            aria-label={`${name}: count`}
            min={1}
            enforceRange
            value={stack.count}
            onChange={(count) => set({ ...stack, count })}
          />
          <NameSelect
            label={`${name}: creature`}
            value={stack.name}
            groups={creatureGroups(names, stack.count)}
            onChange={(name) => set({ ...stack, name })}
          />
          <button
            type="button"
            class="acted"
            aria-label={`${name}: acted`}
            title="The stack has already acted in this round"
            aria-pressed={stack.acted}
            onClick={() => set({ ...stack, acted: !stack.acted })}
          >
            acted
          </button>
          {advice?.[i] && <p class="advice muted">{advice[i]}</p>}
        </>
      )}
    </RowList>
  );
}

function creatureGroups({ creatures }: RetreatNames, count: number): OptionGroups {
  return [...new Set(creatures.map((creature) => creature.faction))].map((faction) => [
    capitalise(faction),
    creatures
      .filter((creature) => creature.faction === faction)
      .map(({ name, plural }) => [name, capitalise(count === 1 ? name : plural)]),
  ]);
}

function Artifacts({ inputs, change, names, error }: Props) {
  const all = names.artifacts.toSorted((a, b) => a.name.localeCompare(b.name));
  const groups: OptionGroups = [
    ["Artifact and worth", all.map(({ name, worth }) => [name, `${name} · ${formatFixed(worth)}`])],
  ];
  return (
    <RowList
      label={`${inputLabels.artifacts}, which it flees to save`}
      rowName="Artifact"
      rows={inputs.artifacts}
      onChange={(artifacts, cause) => change({ artifacts }, cause)}
      addLabel="Add an artifact"
      next={all.find(({ name }) => !inputs.artifacts.includes(name))?.name}
      error={error("artifacts")}
    >
      {(artifact, set, name) => <NameSelect label={name} value={artifact} groups={groups} onChange={set} />}
    </RowList>
  );
}

const heroStats = ["attack", "defence", "power", "morale", "luck"] as const;

function Hero({ inputs, change, names, error, owner, prefix }: Props & { owner: string; prefix: "" | "my_" }) {
  const spells = inputs[`${prefix}spells`].map(parseCountedItem);
  const all = names.spells.toSorted();
  const unusedSpell = all.find((name) => !spells.some((spell) => spell.name === name));
  return (
    <>
      <fieldset class="field hero">
        <legend>{owner} hero, including bonuses from artifacts</legend>
        <div>
          {heroStats.map((stat) => {
            const key = `${prefix}${stat}` as const;
            return (
              <NumberField
                key={key}
                label={capitalise(stat)}
                aria-label={inputLabels[key]}
                value={inputs[key]}
                onChange={(value) => change({ [key]: value })}
                error={error(key)}
              />
            );
          })}
        </div>
      </fieldset>
      <RowList<CountedItem>
        label={`${inputLabels[`${prefix}spells`]}, with charges`}
        rowName={`${owner} spell`}
        rows={spells}
        onChange={(spells, cause) => change({ [`${prefix}spells`]: spells.map(formatCountedItem) }, cause)}
        addLabel={`Add to ${owner.toLowerCase()} spells`}
        next={unusedSpell ? { count: 1, name: unusedSpell } : undefined}
        error={error(`${prefix}spells`)}
      >
        {(spell, set, name) => (
          <>
            <NumberInput
              aria-label={`${name}: charges`}
              min={0}
              enforceRange
              value={spell.count}
              onChange={(count) => set({ ...spell, count })}
            />
            <NameSelect
              label={name}
              value={spell.name}
              groups={[["Combat spells", all.map((name) => [name, capitalise(name)])]]}
              onChange={(name) => set({ ...spell, name })}
            />
          </>
        )}
      </RowList>
    </>
  );
}

type OptionGroups = [title: string, options: [value: string, name: string][]][];

interface NameSelectProps {
  label: string;
  value: string;
  groups: OptionGroups;
  onChange: (value: string) => void;
}

/** A list of names. A hand-written link may hold a name that is not listed: it is shown, and the server checks it. */
function NameSelect({ label, value, groups, onChange }: NameSelectProps) {
  const isListed = groups.some(([, options]) => options.some(([option]) => option === value));
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {!isListed && <option value={value}>{value}</option>}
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
