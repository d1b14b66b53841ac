import type { RetreatAnswer, RetreatStep } from "../api/types.gen";
import { capitalise, formatFixed, formatPercent, formatShort } from "../ui/format";
import { Card, ScrollArea } from "../ui/layout";

interface Props {
  answer: RetreatAnswer;
}

/** Shows whether the computer flees, and how close the decision is. */
export function Verdict({ answer }: Props) {
  const { flees, opponent_strength: yours, flees_from_strength: threshold } = answer;
  return (
    <>
      <p class="verdict" data-flees={flees}>
        The computer {flees ? "flees" : "stays"}
      </p>
      <p class="small">{describeMargin(answer)}</p>
      {threshold !== undefined && <StrengthGauge yours={yours} threshold={threshold} />}
      {answer.other_rules_differ && (
        <p class="sources-differ small">Under the other source of the rules, it {flees ? "stays" : "flees"}.</p>
      )}
    </>
  );
}

/** Says how much stronger or weaker the user would have to be to reverse the decision. */
function describeMargin(answer: RetreatAnswer): string {
  const { flees, opponent_strength: yours, flees_from_strength: threshold, stays_because } = answer;
  if (threshold === undefined) {
    return `It stays whatever army you bring, because ${stays_because ?? "its danger level is not above 0"}.`;
  }
  if (flees) return `It would stay if you were ${formatPercent((yours - threshold + 1) / yours)} weaker.`;
  if (threshold >= 1.9 * yours) {
    return `It would flee if you were ${formatShort(threshold / yours, 2)} times as strong.`;
  }
  return `It would flee if you were ${formatPercent(threshold / yours - 1)} stronger.`;
}

/**
 * Marks your strength on a scale from 0. The threshold for fleeing is in the middle, unless your strength would not
 * fit.
 */
function StrengthGauge({ yours, threshold }: { yours: number; threshold: number }) {
  const toPercent = (strength: number) => (100 * strength) / Math.max(2 * threshold, 1.05 * yours);
  return (
    <div
      class="gauge"
      data-past={yours >= threshold}
      role="img"
      aria-label={`Your strength is ${formatFixed(yours)}. The computer flees at ${formatFixed(threshold)} or more.`}
    >
      <div style={{ "--limit": `${toPercent(threshold)}%`, "--yours": `${toPercent(yours)}%` }} />
      <span>
        ▲ you: <b>{formatFixed(yours)}</b>
      </span>
      <span>
        it flees at <b>{formatFixed(threshold)}</b>
      </span>
    </div>
  );
}

export function Tips({ answer }: Props) {
  const counts = answer.flees_from_strength === undefined ? [] : answer.advice;
  return (
    <Card title="What would change the decision" class="tips">
      {counts.length > 0 && (
        <div>
          <h3>Changing one of your stacks</h3>
          <ul>
            {counts.map((advice, i) => (
              <li key={i}>{advice}</li>
            ))}
          </ul>
        </div>
      )}
      {answer.tips.length > 0 && (
        <div>
          <h3>
            It would {counts.length > 0 && "also "}
            {answer.flees ? "stay" : "flee"} if
          </h3>
          <ul>
            {answer.tips.map((tip, i) => (
              <li key={i}>{tip}</li>
            ))}
          </ul>
        </div>
      )}
      {counts.length + answer.tips.length === 0 && <p>No single change would reverse the decision.</p>}
      <p class="muted small">
        The computer decides again before each of its stacks moves, so it may flee later, after losing creatures.
      </p>
    </Card>
  );
}

export function Calculation({ answer }: Props) {
  const { working, strength, opponent_strength } = answer;
  let danger = 0;
  const terms = working.danger?.map(({ name, hundredths }) => {
    danger += hundredths;
    return { name, adds: hundredths / 100, strength: danger / 100 };
  });
  return (
    <Card title="The calculation" class="calculation">
      <StepsTable title="Its strength" steps={working.ai_steps} />
      <StepsTable title="Your strength" steps={working.opponent_steps} />
      {terms && <StepsTable title="Its danger level" steps={terms} decimals={2} />}
      {terms && (
        <p class="small">
          Its share of the total strength ({formatFixed(strength)} against your {formatFixed(opponent_strength)} plus a
          tenth) is <b>{formatFixed(answer.share, 4)}</b>. It flees if that is at or below its danger level,{" "}
          <b>{formatFixed(answer.danger, 2)}</b>.
        </p>
      )}
    </Card>
  );
}

function StepsTable({ title, steps, decimals = 0 }: { title: string; steps: RetreatStep[]; decimals?: number }) {
  return (
    <ScrollArea label={title}>
      <table>
        <thead>
          <tr>
            <th scope="col" class="align-left">
              {title}
            </th>
            <th scope="col">Adds</th>
            <th scope="col">Total</th>
          </tr>
        </thead>
        <tbody>
          {steps.map(({ name, adds, strength }, i) => (
            <tr key={i}>
              <th scope="row" class="align-left">
                {capitalise(name)}
              </th>
              <td>{formatFixed(adds, decimals)}</td>
              <td>{formatFixed(strength, decimals)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
