import { Select, Slider } from "../ui/fields";
import { capital } from "../ui/format";
import { Card } from "../ui/layout";
import { nameOf, useInputs, withEntry } from "./inputs";
import { pairOf } from "./matchup";
import { reachOf, roundStep } from "./range";
import { type Model, type Param, settingOf } from "./subject";
import { sweptOf } from "./sweep";
import { tunedOf } from "./tune";

export function Params({ model }: { model: Model }) {
  const [inputs, change] = useInputs();
  const studies: Record<string, string[]> = {
    sweep: sweptOf(model, inputs.vary).map(nameOf),
    matchup: pairOf(model, inputs.between),
    tune: tunedOf(model, inputs.tune).map(nameOf),
  };
  const varied = studies[inputs.study] ?? [];
  const moved = model.params.some((param) => settingOf(param, inputs.set) !== undefined);
  return (
    <Card
      title="Parameters"
      class="lab-params"
      tools={
        <button type="button" disabled={!moved} onClick={() => change({ set: [] })}>
          Reset
        </button>
      }
    >
      <div class="lab-knobs">
        {model.params.map((param) => (
          <fieldset key={param.name} class="field" disabled={varied.includes(param.name)}>
            <Knob
              label={
                varied.includes(param.name)
                  ? `${param.name}, varied by the ${inputs.study === "tune" ? "search" : inputs.study}`
                  : param.name
              }
              param={param}
              value={settingOf(param, inputs.set) ?? String(param.default)}
              onChange={(value) =>
                change({ set: withEntry(inputs.set, param.name, value === String(param.default) ? undefined : value) })
              }
            />
          </fieldset>
        ))}
      </div>
    </Card>
  );
}

interface KnobProps {
  label: string;
  param: Param;
  value: string;
  onChange: (value: string) => void;
}

function Knob({ label, param, value, onChange }: KnobProps) {
  const frame = { label, hint: param.help && capital(param.help) };
  if (param.options) return <Select {...frame} value={value} options={param.options} onChange={onChange} />;
  const reach = reachOf(param);
  return (
    <Slider
      {...frame}
      value={Number(value)}
      min={param.low}
      max={Number(value) > reach ? param.high : reach}
      step={param.whole ? 1 : roundStep((reach - param.low) / 200)}
      onChange={(value) => onChange(String(value))}
    />
  );
}
