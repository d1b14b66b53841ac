import { useCall } from "../api/work";
import { Select } from "../ui/fields";
import { capital, sentence } from "../ui/format";
import { Card } from "../ui/layout";
import { Status } from "../ui/status";
import { modelInputs, useInputs } from "./inputs";
import { Params } from "./params";
import { Studies } from "./studies";

export function BuiltIn() {
  const [inputs, change] = useInputs();
  const listed = useCall("models", {});
  const models = listed.result?.models ?? [];
  const model = models.find(({ name }) => name === inputs.model) ?? models[0];
  return (
    <div class="split lab-built-in">
      <div class="stack">
        <Card>
          <Select
            label="Model"
            value={model?.name ?? ""}
            options={models.map(({ name }) => [name, capital(name)] as const)}
            hint={model?.summary && sentence(model.summary)}
            onChange={(model) => change({ ...modelInputs, model, study: "odds" })}
          />
        </Card>
        {model && <Params model={model} />}
      </div>
      <Studies key={model?.name} subject={model && { model, source: { model: model.name } }} busy={listed.busy}>
        <Status work={listed} />
      </Studies>
    </div>
  );
}
