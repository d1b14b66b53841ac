import { useCall } from "../api/hooks";
import { Select } from "../ui/fields";
import { capitalise, toSentence } from "../ui/format";
import { Card } from "../ui/layout";
import { QueryStatus } from "../ui/status";
import { hasModelInputs, inputLabels, modelInputs, useInputs } from "./inputs";
import { Params } from "./params";
import { Studies } from "./studies";

export function BuiltIn() {
  const [inputs, change] = useInputs();
  const listed = useCall("models", {});
  const models = listed.result?.models ?? [];
  const model = models.find(({ name }) => name === inputs.model) ?? models[0];
  const switchCause = hasModelInputs(inputs) ? "switching to another model" : undefined;
  return (
    <div class="sidebar-layout lab-built-in">
      <div class="stack">
        <Card>
          <Select
            label={inputLabels.model}
            value={model?.name ?? ""}
            options={models.map(({ name }) => [name, capitalise(name)] as const)}
            hint={model?.summary && toSentence(model.summary)}
            onChange={(model) => change({ ...modelInputs, model, study: "odds" }, switchCause)}
          />
        </Card>
        {model && <Params model={model} />}
      </div>
      <Studies key={model?.name} subject={model && { model, source: { model: model.name } }} busy={listed.busy}>
        <QueryStatus query={listed} />
      </Studies>
    </div>
  );
}
