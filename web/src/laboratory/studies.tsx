import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Check, Choice, NumberField } from "../ui/fields";
import { Card } from "../ui/layout";
import { useInputs } from "./inputs";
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
  /** What keeps the subject from being studied, if anything does. */
  children: ComponentChildren;
}

export function Studies({ subject, busy, children }: StudiesProps) {
  const [inputs, change] = useInputs();
  const offered = studies.filter(([key]) => key !== "trace" || inputs.on === "script");
  const [study, , Study] = offered.find(([key]) => key === inputs.study) ?? studies[0];
  return (
    <Card class="lab-results" busy={busy}>
      <Choice
        bare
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
  const [{ sample, runs, seed }, change] = useInputs();
  // It opens when sampling is asked for, so that the way back is in sight, and does not shut under the user's hand.
  const [wasSampling, setWasSampling] = useState(sample);
  useEffect(() => setWasSampling(wasSampling || sample), [sample]);
  return (
    <details class="no-print" open={wasSampling}>
      <summary>Sampling</summary>
      <div class="stack">
        {model.solvable && study !== "trace" && (
          <Check label="Sample even what can be solved" value={sample} onChange={(sample) => change({ sample })} />
        )}
        <div class="fields">
          {study !== "trace" && study !== "tune" && (
            <NumberField label="Runs" min={2} value={runs || (model.runs ?? 10_000)} onChange={(runs) => change({ runs })} />
          )}
          <NumberField label="Seed" min={0} value={seed} onChange={(seed) => change({ seed })} />
        </div>
      </div>
    </details>
  );
}
