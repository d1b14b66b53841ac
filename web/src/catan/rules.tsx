import { Check, Choice, Select } from "../ui/fields";
import type { Props } from "./inputs";

export function Players({ value, onChange }: { value: number; onChange: (players: number) => void }) {
  return (
    <div class="players">
      <span aria-hidden="true">Players</span>
      <Choice bare label="Players" value={String(value)} options={["3", "4", "5", "6"]} onChange={(n) => onChange(Number(n))} />
    </div>
  );
}

const bans = [
  ["allow_adjacent_reds", "No 6 or 8 next to a 6 or 8"],
  ["allow_adjacent_numbers", "No equal numbers side by side"],
  ["allow_adjacent_resources", "No like resources side by side"],
] as const;

export function HouseRules({ inputs, change }: Props) {
  return (
    <details>
      <summary>House rules</summary>
      <div class="stack">
        <div>
          {bans.map(([key, label]) => (
            <Check key={key} label={label} value={!inputs[key]} onChange={(banned) => change({ [key]: !banned })} />
          ))}
          <Check
            label="No 2 or 12 next to a 2 or 12"
            value={inputs.separate_2_and_12}
            onChange={(separate_2_and_12) => change({ separate_2_and_12 })}
          />
          <Check
            label="Shuffle the harbours"
            value={inputs.shuffle_harbours}
            onChange={(shuffle_harbours) => change({ shuffle_harbours })}
          />
        </div>
        <div class="fields">
          <Select
            label="Desert"
            value={inputs.desert}
            options={[
              ["", "Anywhere"],
              ["centre", "In the centre"],
              ["coast", "On the coast"],
            ]}
            onChange={(desert) => change({ desert })}
          />
          <Select
            label="Pips at a corner"
            value={String(inputs.max_pips)}
            options={[["0", "No cap"], ...["13", "12", "11", "10", "9"].map((pips) => [pips, `At most ${pips}`] as const)]}
            onChange={(pips) => change({ max_pips: Number(pips) })}
          />
          <Select
            label="Fair on"
            value={inputs.objective}
            options={[
              ["all", "All measures"],
              ["variance", "Corners alone"],
              ["balance", "Spread alone"],
              ["draft", "Seats alone"],
            ]}
            onChange={(objective) => change({ objective })}
          />
        </div>
      </div>
    </details>
  );
}
