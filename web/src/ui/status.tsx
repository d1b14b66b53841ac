import type { Progress } from "../api/types.gen";
import type { Work } from "../api/work";
import { fixed, sentence } from "./format";
import { Trouble } from "./trouble";

/** All that there is to say of some work but its result: its progress, warnings or failure. */
export function Status({ work, shown }: { work: Work<unknown>; shown?: string[] }) {
  return (
    <>
      {work.progress && <Meter progress={work.progress} cancel={work.cancel} />}
      <Trouble problem={work.problem} shown={shown} />
      {(work.cancelled || (work.problem && work.problem.status >= 429)) && (
        <div class="row" role="status">
          {work.cancelled && <span class="quiet">That was cancelled.</span>}
          <button type="button" onClick={work.again}>
            Run it again
          </button>
        </div>
      )}
      <Warnings warnings={work.warnings} />
    </>
  );
}

/** One that starts with a file's name keeps its case. */
export function Warnings({ warnings }: { warnings: string[] }) {
  if (warnings.length === 0) return null;
  return (
    <div class="notice warning" role="status">
      {warnings.map((warning) => (
        <p key={warning}>{warning.match(/^\S+:/) ? warning : sentence(warning)}</p>
      ))}
    </div>
  );
}

export function Meter({ progress: { task, done, total }, cancel }: { progress: Progress; cancel?: () => void }) {
  return (
    <div class="meter">
      <span class="quiet small">{total > 0 ? `${task}: ${fixed(done)} of ${fixed(total)}` : task || "Working"}</span>
      {total > 0 ? <progress aria-label={task} value={done} max={total} /> : <progress aria-label="Working" />}
      <button type="button" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
