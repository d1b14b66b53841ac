import { faultOf, useCall } from "../api/work";
import { useAddress } from "../shell/address";
import { Desk } from "../ui/desk";
import { sentence } from "../ui/format";
import { Card, Page } from "../ui/layout";
import { Status } from "../ui/status";
import { Tips, Verdict, Working } from "./decision";
import { example, type Props } from "./inputs";
import { Setting } from "./setting";
import { Computer, You } from "./side";

/** The server starts a fault with its flag, which means nothing here. */
const unflagged = (message: string) => message.replace(/^--[\w-]+: /, "");

/** The same where its field may be out of sight. */
const placed = (message: string) =>
  message
    .replace(/^--against:/, "your army:")
    .replace(/^--my-/, "your ")
    .replace(/^--/, "the computer's ");

export default function Retreat() {
  const [inputs, change] = useAddress(example);
  const names = useCall("retreat-names", {});
  const deciding = useCall("retreat", inputs);
  const { problem } = deciding;
  const answer = problem ? undefined : deciding.result;
  const fault: Props["fault"] = (key) => unflagged(faultOf(problem, key) ?? "") || undefined;
  const props = names.result && { inputs, change, names: names.result, fault };
  const look = deciding.busy ? "stale" : "";
  // Advice goes by place, so it must not outlast a stack.
  const advice = answer?.flees_from_strength && answer.advice.length === inputs.against.length ? answer.advice : undefined;
  return (
    <Page title="Retreat" summary="Will the computer flee? For Heroes of Might and Magic I." class="retreat">
      <Status work={names} />
      <Desk
        inputs={
          props && (
            <>
              <You {...props} strength={answer?.opponent_strength} advice={advice} />
              <Computer {...props} strength={answer?.strength} />
              <Setting {...props} />
            </>
          )
        }
        answer={
          <Card class="decision" busy={deciding.busy || names.busy}>
            <div role="status" class={look}>
              {answer && <Verdict answer={answer} />}
              {problem && <p class="verdict">No decision</p>}
              {problem && <p class="fault small">{sentence(placed(problem.errors?.[0]?.message ?? problem.detail))}</p>}
            </div>
          </Card>
        }
      >
        {answer && (
          <div class={`stack ${look}`}>
            <Tips answer={answer} />
            <Working answer={answer} />
          </div>
        )}
      </Desk>
    </Page>
  );
}
