import { useRef, useState } from "preact/hooks";
import { useCall, useJob } from "../api/hooks";
import { usePageInputs } from "../shell/page-inputs";
import { Page } from "../ui/layout";
import { ErrorMessage } from "../ui/status";
import { Advice } from "./advice";
import { Entries } from "./entries";
import { Game } from "./game";
import { contestInput, defaultInputs, type Settings } from "./inputs";
import { Standings } from "./standings";

export { inputLabels } from "./inputs";

/** Scrolls a card into view, and moves the keyboard focus to its heading. */
function scrollToCard(part: string): void {
  const heading = document.querySelector<HTMLElement>(`.goblins .${part} h2`);
  if (!heading) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
  heading.closest(".card")?.scrollIntoView();
}

export default function Goblins() {
  const [inputs, change] = usePageInputs(defaultInputs);
  const exampleList = useCall("goblins/text", {});
  const played = inputs.entries || exampleList.result?.text;
  // In the URL an empty `edited` means "not edited", so an emptied list needs its own state.
  const [emptied, setEmptied] = useState(false);
  const text = emptied ? "" : inputs.edited || played;
  const edit = (text: string) => {
    setEmptied(text === "");
    change({ edited: text === played ? "" : text });
  };

  const contest = useJob("goblins/tournament", contestInput(inputs));
  // While a new contest runs, the games and the advice still belong to the standings that are shown.
  const shown = useRef(contestInput(inputs));
  if (contest.isCurrent) shown.current = contestInput(inputs);
  const run = (settings: Settings) => {
    const entries = text === exampleList.result?.text ? "" : (text ?? "");
    const next = { ...inputs, ...settings, entries, edited: "" };
    const isNew = next.entries !== inputs.entries || next.seed !== inputs.seed;
    change(isNew ? { ...next, game: defaultInputs.game, week: defaultInputs.week, advice: 0, for: "" } : next);
    if (contest.cancelled || contest.problem) contest.retry();
    if (!matchMedia("(width >= 64rem)").matches) scrollToCard("standings");
  };

  return (
    <Page
      title="Goblin Wars"
      summary="Run a contest, watch any of its games, and find an entry that would beat the others."
      nav={["Entries", "Standings", "Games", "Advice"].map((part) => (
        <button key={part} type="button" class="goblins-nav-link" onClick={() => scrollToCard(part.toLowerCase())}>
          {part}
        </button>
      ))}
    >
      <div class="goblins stack">
        <ErrorMessage problem={exampleList.problem} />
        <div class="contest">
          <Entries
            {...{ text, edit, run }}
            exampleText={exampleList.result?.text}
            unplayed={text !== played}
            settings={inputs}
            problem={contest.problem}
          />
          <Standings
            contest={shown.current}
            query={contest}
            selected={inputs.tribe}
            change={change}
            scrollToCard={scrollToCard}
          />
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
                scrollToCard("entries");
              }}
            />
          </>
        )}
      </div>
    </Page>
  );
}
