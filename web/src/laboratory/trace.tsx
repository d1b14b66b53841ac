import { NumberField } from "../ui/fields";
import { Scroller, Stat } from "../ui/layout";
import { Findings, valueName } from "./findings";
import { useInputs } from "./inputs";
import { type Subject, useRequest, useStudy } from "./subject";

/** One of the sampled games, roll by roll: the way to find a mistake in the rules. */
export function Trace({ subject }: { subject: Subject }) {
  const [{ trial, seed }, change] = useInputs();
  const { base } = useRequest(subject);
  const work = useStudy(subject, "run", base && { ...base, seed, trial });
  const traced = work.result && "trial" in work.result ? work.result : undefined;
  return (
    <>
      <div class="lab-shelf">
        <NumberField label="Game" min={0} value={trial} onChange={(trial) => change({ trial })} />
        <button type="button" onClick={() => change({ trial: trial + 1 })}>
          Play another
        </button>
      </div>
      <Findings work={work} method={traced && ["Played", `game ${traced.trial} of seed ${traced.seed}, roll by roll`]}>
        {traced?.fault && <p class="notice bad">{traced.fault}</p>}
        <div class="stats">
          {Object.entries(traced?.metrics ?? {}).map(([name, value]) => (
            <Stat key={name} label={name} value={valueName(value)} />
          ))}
        </div>
        {traced?.events && (
          <Scroller label="What happened">
            <table class="lab-trace">
              <thead>
                <tr>
                  <th>Step</th>
                  <th>Line</th>
                  <th class="text">What</th>
                  <th class="text">Value</th>
                </tr>
              </thead>
              <tbody>
                {traced.events.map(({ step, line, what, value }, i) => (
                  <tr key={i} class={line ? undefined : "state"}>
                    <td>{step}</td>
                    <td>{line}</td>
                    <td class="text">{what}</td>
                    <td class="text">
                      <code>{value}</code>
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          </Scroller>
        )}
      </Findings>
    </>
  );
}
