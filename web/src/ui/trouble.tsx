import type { Fault, Problem } from "../api/types.gen";
import { sentence } from "./format";

const placeOf = ({ file, line }: Fault) => [file, line && `line ${line}`].filter(Boolean).join(", ");

/** Says what went wrong, if anything did. It leaves out the faults of inputs whose fields show their own. */
export function Trouble({ problem, shown = [] }: { problem?: Problem; shown?: string[] }) {
  if (!problem) return null;
  const faults = problem.errors?.filter((fault) => !shown.some((input) => fault.location === `body.${input}`));
  if (faults?.length === 0) return null;
  return (
    <div class="notice bad" role="alert">
      {faults?.map((fault) => (
        <p key={placeOf(fault) + fault.message}>
          {placeOf(fault) && <strong>{placeOf(fault)}: </strong>}
          {placeOf(fault) ? fault.message : sentence(fault.message)}
        </p>
      )) ?? <p>{sentence(problem.detail)}</p>}
    </div>
  );
}
