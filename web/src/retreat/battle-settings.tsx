import { Checkbox, RadioGroup } from "../ui/fields";
import { capitalise } from "../ui/format";
import { Card } from "../ui/layout";
import { inputLabels, type Props } from "./inputs";

export function BattleSettings({ inputs, change, names }: Props) {
  return (
    <Card title="The battle" class="battle-settings">
      <div class="stack">
        <RadioGroup
          label={inputLabels.difficulty}
          value={inputs.difficulty}
          options={names.difficulties.map((name) => [name, capitalise(name)] as const)}
          onChange={(difficulty) => change({ difficulty })}
        />
        <RadioGroup
          label={inputLabels.ai_attacks}
          value={inputs.ai_attacks ? "it" : "you"}
          options={[
            ["you", "You attack"],
            ["it", "It attacks"],
          ]}
          onChange={(attacker) => change({ ai_attacks: attacker === "it" })}
        />
        <div>
          <Checkbox
            label={inputs.ai_attacks ? "You defend a town" : "It defends a town"}
            value={inputs.siege}
            onChange={(siege) => change({ siege })}
          />
          <Checkbox
            label="Its player owns a town"
            value={!inputs.no_town}
            onChange={(owns) => change({ no_town: !owns })}
          />
        </div>
      </div>
      <div class="stack">
        <RadioGroup
          label={inputLabels.rules}
          value={inputs.rules}
          options={[
            ["article", "Article"],
            ["reconstruction", "Reconstruction"],
          ]}
          onChange={(rules) => change({ rules })}
          hint="An article by players, or a reconstruction of the game's code. Neither was checked in the real game."
        />
        <Checkbox
          label="Subtract only 0.10 for a strength over 40,000, which the article suspects was intended"
          value={inputs.milder}
          onChange={(milder) => change({ milder })}
        />
      </div>
    </Card>
  );
}
