import { useRef, useState } from "preact/hooks";
import { useCall, useJob } from "../api/work";
import { useAddress } from "../shell/address";
import { Page } from "../ui/layout";
import { Trouble } from "../ui/trouble";
import { Advice } from "./advice";
import { Entries } from "./entries";
import { Game } from "./game";
import { contestOf, example, type Settings } from "./inputs";
import { Standings } from "./standings";

/** Brings a card into view, and takes the keyboard there too. */
function reveal(part: string): void {
  const heading = document.querySelector<HTMLElement>(`.goblins .${part} h2`);
  if (!heading) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  heading.closest(".card")?.scrollIntoView();
}

export default function Goblins() {
  const [inputs, change] = useAddress(example);
  const exampleList = useCall("goblins/text", {});
  const played = inputs.entries || exampleList.result?.text;
  // The address cannot tell an emptied list from one that is unchanged.
  const [emptied, setEmptied] = useState(false);
  const text = emptied ? "" : inputs.edited || played;
  const edit = (text: string) => {
    setEmptied(text === "");
    change({ edited: text === played ? "" : text });
  };

  const contest = useJob("goblins/tournament", contestOf(inputs));
  // While a new contest is on its way, the games and the advice are still those of the standings that are shown.
  const shown = useRef(contestOf(inputs));
  if (contest.fresh) shown.current = contestOf(inputs);
  const run = (settings: Settings) => {
    const next = { ...inputs, ...settings, entries: text === exampleList.result?.text ? "" : (text ?? ""), edited: "" };
    const isNew = next.entries !== inputs.entries || next.seed !== inputs.seed;
    change(isNew ? { ...next, game: example.game, week: example.week, advice: 0, for: "" } : next);
    if (contest.cancelled || contest.problem) contest.again();
    if (!matchMedia("(width >= 64rem)").matches) reveal("standings");
  };

  return (
    <Page
      title="Goblin Wars"
      summary="Run a contest, watch any of its games, and ask what would beat the field."
      parts={["Entries", "Standings", "Games", "Advice"].map((part) => (
        <button key={part} type="button" class="goblins-jump" onClick={() => reveal(part.toLowerCase())}>
          {part}
        </button>
      ))}
    >
      <div class="goblins stack">
        <Trouble problem={exampleList.problem} />
        <div class="contest">
          <Entries
            {...{ text, edit, run }}
            exampleText={exampleList.result?.text}
            unplayed={text !== played}
            settings={inputs}
            problem={contest.problem}
          />
          <Standings contest={shown.current} work={contest} chosen={inputs.tribe} change={change} reveal={reveal} />
        </div>
        {contest.result && (
          <>
            <Game contest={shown.current} result={contest.result} inputs={inputs} change={change} />
            <Advice
              contest={shown.current}
              tribes={contest.result.tribes}
              inputs={inputs}
              change={change}
              add={(tuple) => {
                edit(`${text?.trimEnd()}\n${tuple}\n`);
                reveal("entries");
              }}
            />
          </>
        )}
      </div>
    </Page>
  );
}
