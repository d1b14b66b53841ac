import { Check, Choice } from "../ui/fields";
import { capital } from "../ui/format";
import { Card } from "../ui/layout";
import type { Props } from "./inputs";

export function Setting({ inputs, change, names }: Props) {
  return (
    <Card title="The battle" class="setting">
      <div class="stack">
        <Choice
          label="Difficulty"
          value={inputs.difficulty}
          options={names.difficulties.map((name) => [name, capital(name)] as const)}
          onChange={(difficulty) => change({ difficulty })}
        />
        <Choice
          label="Attacker"
          value={inputs.ai_attacks ? "it" : "you"}
          options={[
            ["you", "You attack"],
            ["it", "It attacks"],
          ]}
          onChange={(attacker) => change({ ai_attacks: attacker === "it" })}
        />
        <div>
          <Check
            label={inputs.ai_attacks ? "You defend a town" : "It defends a town"}
            value={inputs.siege}
            onChange={(siege) => change({ siege })}
          />
          <Check label="Its player owns a town" value={!inputs.no_town} onChange={(owns) => change({ no_town: !owns })} />
        </div>
      </div>
      <div class="stack">
        <Choice
          label="Source of the rules"
          value={inputs.rules}
          options={[
            ["article", "Article"],
            ["reconstruction", "Reconstruction"],
          ]}
          onChange={(rules) => change({ rules })}
          hint="A players' article, or a reconstruction of the game's code. Neither was checked against the running game."
        />
        <Check
          label="Take only 0.10 off for a strength over 40,000, as the article suspects was meant"
          value={inputs.milder}
          onChange={(milder) => change({ milder })}
        />
      </div>
    </Card>
  );
}
