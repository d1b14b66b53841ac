import { useVisitor } from "../shell/visitor";
import { RadioGroup } from "../ui/fields";
import { Card, Page } from "../ui/layout";
import { BuiltIn } from "./builtin";
import { Dice } from "./dice";
import { useInputs } from "./inputs";
import { useScriptIsListed } from "./saved-scripts";
import { Script } from "./script";

export { inputLabels } from "./inputs";

const subjects = [
  ["dice", "Dice"],
  ["script", "Scripts"],
  ["model", "Built-in models"],
] as const;

export default function Laboratory() {
  const [inputs, change] = useInputs();
  const on = subjects.find(([key]) => key === inputs.on)?.[0] ?? "dice";
  useScriptIsListed();
  const { role } = useVisitor();
  return (
    <Page
      title="Laboratory"
      summary="Enter a dice roll or write a game's rules, then change the numbers and see how the odds change."
      nav={<RadioGroup hideLabel label="Work on" value={on} options={subjects} onChange={(on) => change({ on })} />}
    >
      {on === "dice" && <Dice />}
      {on === "script" && (role === "host" ? <Script /> : <NoScripts />)}
      {on === "model" && <BuiltIn />}
    </Page>
  );
}

function NoScripts() {
  const [, change] = useInputs();
  return (
    <Card title="Scripts are for the host">
      <p>
        A script runs on the host's computer, so only the host can run one. You can still use the dice and the built-in
        models, including their sweeps, matchups and tuning.
      </p>
      <div class="row">
        <button type="button" class="primary" onClick={() => change({ on: "model" })}>
          Try a built-in model
        </button>
        <button type="button" onClick={() => change({ on: "dice" })}>
          Roll some dice
        </button>
      </div>
    </Card>
  );
}
