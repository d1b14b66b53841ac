import type { HeroesAnswer, HeroesStep } from "../api/types.gen";
import { brief, capital, fixed, percent } from "../ui/format";
import { Card } from "../ui/layout";

interface Props {
  answer: HeroesAnswer;
}

/** The decision, and how near it is. */
export function Verdict({ answer }: Props) {
  const { flees, opponent_strength: yours, flees_from_strength: limit } = answer;
  return (
    <>
      <p class="verdict" data-flees={flees}>
        The computer {flees ? "flees" : "stays"}
      </p>
      <p class="small">{marginOf(answer)}</p>
      {limit !== undefined && <Gauge yours={yours} limit={limit} />}
      {answer.other_rules_differ && <p class="differ small">By the other source it {flees ? "stays" : "flees"}.</p>}
    </>
  );
}

function marginOf({ flees, opponent_strength: yours, flees_from_strength: limit, stays_because }: HeroesAnswer): string {
  if (limit === undefined) return `You can bring any army, since ${stays_because ?? "its danger level is not above 0"}.`;
  if (flees) return `It would stay if you were ${percent((yours - limit + 1) / yours)} weaker.`;
  if (limit >= 1.9 * yours) return `It would flee if you were ${brief(limit / yours, 2)} times as strong.`;
  return `It would flee if you were ${percent(limit / yours - 1)} stronger.`;
}

/** Your strength on a line from nothing. The limit stays in the middle for as long as you fit. */
function Gauge({ yours, limit }: { yours: number; limit: number }) {
  const along = (strength: number) => (100 * strength) / Math.max(2 * limit, 1.05 * yours);
  return (
    <div
      class="gauge"
      data-past={yours >= limit}
      role="img"
      aria-label={`Your strength is ${fixed(yours)}. It flees from ${fixed(limit)}.`}
    >
      <div style={{ "--limit": `${along(limit)}%`, "--yours": `${along(yours)}%` }} />
      <span>
        ▲ you: <b>{fixed(yours)}</b>
      </span>
      <span>
        it flees from <b>{fixed(limit)}</b>
      </span>
    </div>
  );
}

export function Tips({ answer }: Props) {
  const counts = answer.flees_from_strength === undefined ? [] : answer.advice;
  return (
    <Card title="What would tip it" class="tips">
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
      {counts.length + answer.tips.length === 0 && <p>No single change would.</p>}
      <p class="quiet small">It decides anew before each of its stacks moves, so a battle can turn as it loses creatures.</p>
    </Card>
  );
}

export function Working({ answer }: Props) {
  const { working, strength, opponent_strength } = answer;
  let danger = 0;
  const terms = working.danger?.map(({ name, hundredths }) => {
    danger += hundredths;
    return { name, adds: hundredths / 100, strength: danger / 100 };
  });
  return (
    <Card title="The working" class="working">
      <Steps title="Its strength" steps={working.ai_steps} />
      <Steps title="Your strength" steps={working.opponent_steps} />
      {terms && <Steps title="Its danger level" steps={terms} decimals={2} />}
      {terms && (
        <p class="small">
          Its share of the strength, {fixed(strength)} against your {fixed(opponent_strength)} and a tenth, is{" "}
          <b>{fixed(answer.share, 4)}</b>. It flees when that is down to its danger level, <b>{fixed(answer.danger, 2)}</b>.
        </p>
      )}
    </Card>
  );
}

function Steps({ title, steps, decimals = 0 }: { title: string; steps: HeroesStep[]; decimals?: number }) {
  return (
    <table>
      <thead>
        <tr>
          <th scope="col" class="text">
            {title}
          </th>
          <th scope="col">Adds</th>
          <th scope="col">Makes</th>
        </tr>
      </thead>
      <tbody>
        {steps.map(({ name, adds, strength }, i) => (
          <tr key={i}>
            <th scope="row" class="text">
              {capital(name)}
            </th>
            <td>{fixed(adds, decimals)}</td>
            <td>{fixed(strength, decimals)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
