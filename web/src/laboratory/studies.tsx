import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Checkbox, NumberField, RadioGroup } from "../ui/fields";
import { Card } from "../ui/layout";
import { inputLabels, useInputs } from "./inputs";
import { Matchup } from "./matchup";
import { Odds } from "./odds";
import type { Model, Subject } from "./subject";
import { Sweep } from "./sweep";
import { Trace } from "./trace";
import { Tune } from "./tune";

const studies = [
  ["odds", "Odds", Odds],
  ["sweep", "Sweep", Sweep],
  ["matchup", "Matchup", Matchup],
  ["tune", "Tune", Tune],
  ["trace", "Trace", Trace],
] as const;

interface StudiesProps {
  subject?: Subject;
  busy: boolean;
  /** Any error or notice that prevents the study from running. */
  children: ComponentChildren;
}

export function Studies({ subject, busy, children }: StudiesProps) {
  const [inputs, change] = useInputs();
  const offered = studies.filter(([key]) => key !== "trace" || inputs.on === "script");
  const [study, , Study] = offered.find(([key]) => key === inputs.study) ?? studies[0];
  return (
    <Card class="lab-results" busy={busy}>
      <RadioGroup
        hideLabel
        label="Study"
        value={study}
        options={offered.map(([key, name]) => [key, name] as const)}
        onChange={(study) => change({ study })}
      />
      {children}
      {subject && <Study subject={subject} />}
      {subject && <Sampling model={subject.model} study={study} />}
    </Card>
  );
}

function Sampling({ model, study }: { model: Model; study: string }) {
  const [{ sample, insist, runs, seed }, change] = useInputs();
  // The section opens when one of its options is turned on, so that the user can see how to turn it off. It then stays open.
  const [wasSampling, setWasSampling] = useState(sample || insist);
  useEffect(() => setWasSampling(wasSampling || sample || insist), [sample, insist]);
  return (
    <details class="no-print" open={wasSampling}>
      <summary>Sampling</summary>
      <div class="stack">
        {model.solvable && study !== "trace" && (
          <Checkbox
            label={`${inputLabels.sample}, even if the model can be solved exactly`}
            value={sample}
            onChange={(sample) => change({ sample })}
          />
        )}
        {model.solvable && study !== "trace" && !sample && (
          <Checkbox
            label={`${inputLabels.insist}, even if that takes a minute`}
            value={insist}
            onChange={(insist) => change({ insist })}
          />
        )}
        <div class="fields">
          {study !== "trace" && study !== "tune" && (
            <NumberField
              label={inputLabels.runs}
              min={2}
              enforceRange
              value={runs || (model.runs ?? 10_000)}
              onChange={(runs) => change({ runs })}
            />
          )}
          <NumberField
            label={inputLabels.seed}
            min={0}
            enforceRange
            value={seed}
            onChange={(seed) => change({ seed })}
          />
        </div>
      </div>
    </details>
  );
}
