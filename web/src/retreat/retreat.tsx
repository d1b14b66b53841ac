import { fieldError, firstErrorText } from "../api/errors";
import { useCall } from "../api/hooks";
import { usePageInputs } from "../shell/page-inputs";
import { toSentence } from "../ui/format";
import { Card, Page, SplitLayout } from "../ui/layout";
import { QueryResult, QueryStatus, useIsCurrent, Warnings } from "../ui/status";
import { ComputerCard, PlayerCard } from "./armies";
import { BattleSettings } from "./battle-settings";
import { Calculation, Tips, Verdict } from "./decision";
import { battleOf, defaultInputs, type Props } from "./inputs";

export { inputLabels } from "./inputs";

export default function Retreat() {
  const [inputs, change] = usePageInputs(defaultInputs);
  const names = useCall("retreat-names", {});
  const decision = useCall("retreat", battleOf(inputs));
  const { problem } = decision;
  const answer = problem ? undefined : decision.result;
  const error: Props["error"] = (key) => fieldError(problem, key);
  const props = names.result && { inputs, change, names: names.result, error };
  const pageClass = useIsCurrent(decision) ? "retreat" : "retreat out-of-date";
  // Advice is matched to stacks by index, so hide an old answer's advice once a stack is added or removed.
  const adviceMatches = answer?.flees_from_strength && answer.advice.length === inputs.against.length;
  const advice = adviceMatches ? answer.advice : undefined;
  return (
    <Page title="Retreat" summary="Will the computer flee? For Heroes of Might and Magic I." class={pageClass}>
      <QueryStatus query={names} />
      <SplitLayout
        inputs={
          props && (
            <>
              <PlayerCard {...props} strength={answer?.opponent_strength} advice={advice} />
              <ComputerCard {...props} strength={answer?.strength} />
              <BattleSettings {...props} />
            </>
          )
        }
        answer={
          <Card class="decision" busy={decision.busy || names.busy}>
            <div role="status">
              {answer && (
                <QueryResult query={decision} class="">
                  {(answer) => <Verdict answer={answer} />}
                </QueryResult>
              )}
              {problem && <p class="verdict">No decision</p>}
              {problem && <p class="error-text small">{toSentence(firstErrorText(problem))}</p>}
            </div>
          </Card>
        }
      >
        {/* An error in an input is already shown at its field. */}
        {problem?.status === 422 ? <Warnings warnings={decision.warnings} /> : <QueryStatus query={decision} />}
        {answer && (
          <QueryResult query={decision}>
            {(answer) => (
              <>
                <Tips answer={answer} />
                <Calculation answer={answer} />
              </>
            )}
          </QueryResult>
        )}
      </SplitLayout>
    </Page>
  );
}
