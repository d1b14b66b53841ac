import { Card } from "../ui/layout";

const notation = [
  [["3d6+2", "d%", "4dF"], "Sums. A Fudge die is −1, 0 or 1"],
  [["2d20kh1", "2d20kl1", "4d6dl1"], "Keep or drop the highest or lowest"],
  [["2d6ro<=2"], "Roll such a die again, once"],
  [["3d6!", "5d10!>=9"], "A further die for each top face, or each that meets the test"],
  [["6d10!!kh3"], "The same, but added to the die that exploded"],
  [["10d10cs>=7", "6d10cs>=6cf<=1"], "Count successes, less failures"],
  [["d{1,1,2,5}", "{d4,d6,d8}kh2"], "A die with its own faces; a pool of unlike dice"],
  [["(1d4)d6", "max(d8,2d4)"], "Arithmetic: + − * / ( ) min max abs"],
  [["d20+5>=15"], "1 if so, and 0 if not"],
] as const;

export function Notation({ onTry }: { onTry: (expression: string) => void }) {
  return (
    <Card title="Notation" class="no-print">
      <p class="quiet small">Press one to add it to your rolls.</p>
      <dl class="lab-words">
        {notation.map(([examples, meaning]) => (
          <div key={meaning}>
            <dt class="row">
              {examples.map((example) => (
                <button key={example} type="button" onClick={() => onTry(example)}>
                  <code>{example}</code>
                </button>
              ))}
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

const vocabulary = [
  ["def start(p)", "Returns the first state. p.name is a parameter's value"],
  ["def step(p, state)", "Returns the next state, or a finish"],
  ["finish(win = True, turns = 3)", "The end, with its metrics"],
  ['params = {"hp": integer(10, 1, 50)}', "A default, the least and the most. Also number(…) and choice(default, options)"],
  ['die(6), die({"hit": 3, "miss": 1}), dice("2d6+1"), chance(0.25)', "Distributions"],
  ["pool(3, d), apply(f, d1, d2)", "Rolls from high to low; a function of rolls"],
  ["roll(d)", "One outcome of a distribution"],
  ['card, rest = draw(deck({"ace": 4, "other": 48}))', "A card that is not put back"],
  ['choose(options, maximize = "win")', "The best option for a metric; also minimize"],
  ["struct(hp = 3), state + struct(hp = 2)", "A state with named parts; a change to one"],
  ['tables["units"]', "A table's rows, as structs. Write this, and a place for the table appears"],
] as const;

export function Vocabulary() {
  return (
    <details class="no-print">
      <summary>Words of a script</summary>
      <dl class="lab-words">
        {vocabulary.map(([code, meaning]) => (
          <div key={code}>
            <dt>
              <code>{code}</code>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
