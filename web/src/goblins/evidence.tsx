import type { GoblinwarsAdvised, GoblinwarsColouredEntry, GoblinwarsEffect } from "../api/types.gen";
import { fixed } from "../ui/format";
import { span, Tribe, Whisker } from "./tribe";

const mostRivals = 10;

/** The advised entry, the tribe's own and the best of the rest, in the same fresh games. */
export function Scores({ advice, tribes }: { advice: GoblinwarsAdvised; tribes: GoblinwarsColouredEntry[] }) {
  const best = { ...advice.best, score: advice.score, interval: advice.interval };
  const rows = [best, ...(advice.own ? [advice.own] : []), ...advice.field.slice(0, mostRivals)].sort(
    (a, b) => b.score - a.score,
  );
  return (
    <div class="evidence scores">
      <h3>Score a game, of 100</h3>
      <table>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name} class={row === best || row === advice.own ? "chosen" : undefined}>
              <th scope="row" class="text">
                <Tribe
                  name={row.name}
                  colour={row === best ? "var(--accent)" : tribes.find(({ name }) => name === row.name)?.colour}
                />
              </th>
              <td class="parts">
                <div class="bar" title={span(row.interval, 1)}>
                  <i class={row === best ? "gain" : "plain"} style={{ width: `${row.score}%` }} />
                  <Whisker interval={row.interval} to={100} />
                </div>
              </td>
              <td class="total">{fixed(row.score, 1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet small">
        {advice.own && "The tribe's own entry plays in the advised one's place. "}
        {advice.field.length > mostRivals && `${fixed(advice.field.length - mostRivals)} more are left out.`}
      </p>
    </div>
  );
}

export function Effects({ effects }: { effects: GoblinwarsEffect[] }) {
  const ends = effects.flatMap((effect) => effect.interval);
  const [from, to] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const share = (length: number) => `${(100 * length) / (to - from || 1)}%`;
  return (
    <div class="evidence effects">
      <h3>How much each number matters</h3>
      {effects.length > 0 && (
        <table>
          <tbody>
            {effects.map((effect) => (
              <tr key={`${effect.number} ${effect.to}`}>
                <th scope="row" class="text">
                  {effect.number}{" "}
                  <span class="quiet">
                    {effect.from} → {effect.to}
                  </span>
                </th>
                <td class="parts">
                  <div class="bar" title={span(effect.interval, 1)}>
                    <i
                      class={effect.change < 0 ? "loss" : "gain"}
                      style={{ marginLeft: share(Math.min(effect.change, 0) - from), width: share(Math.abs(effect.change)) }}
                    />
                    <i class="zero" style={{ left: share(-from) }} />
                    <Whisker interval={effect.interval} from={from} to={to} />
                  </div>
                </td>
                <td class="total">
                  {effect.change >= 0.05 && "+"}
                  {fixed(effect.change, 1)}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="quiet small">
        {effects.length > 0
          ? "The change in the advised entry's score. The other two shares make up for one that moves."
          : "To see this, ask with more effort."}
      </p>
    </div>
  );
}
