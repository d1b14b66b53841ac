import { useCallback } from "preact/hooks";
import { useCall, useJob } from "../api/hooks";
import { usePageInputs } from "../shell/page-inputs";
import { Page } from "../ui/layout";
import { ErrorMessage, QueryResult } from "../ui/status";
import { Advice } from "./advice";
import { Entries } from "./entries";
import { Game } from "./game";
import { contestInput, defaultInputs, editedSettings, editSettings } from "./inputs";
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
  const exampleText = exampleList.result?.text;
  const played = inputs.entries || exampleText;
  const text = inputs.emptied ? "" : inputs.edited || played;
  const edit = (text: string, cause?: string) =>
    change({ edited: text === played ? "" : text, emptied: text === "" }, cause);
  const isEdited = text !== played || inputs.settings_edited;

  const contest = useJob("goblins/tournament", contestInput(inputs));
  const run = () => {
    const settings = editedSettings(inputs);
    const entries = text === exampleText ? "" : (text ?? "");
    const next = { ...inputs, ...settings, entries, edited: "" };
    const hasNewGames = entries !== inputs.entries || settings.seed !== inputs.seed;
    change({
      ...next,
      ...editSettings(next, settings),
      ...(hasNewGames && { game: defaultInputs.game, week: defaultInputs.week }),
      ...((hasNewGames || String(settings.worlds) !== String(inputs.worlds)) && { advice: 0 }),
    });
    if (contest.cancelled || contest.problem) contest.retry();
    if (!matchMedia("(width >= 64rem)").matches) scrollToCard("standings");
  };
  const { advice, effort } = inputs;
  // Until the user asks for advice, its card follows the selected tribe.
  const selectTribe = useCallback((tribe: string) => change(advice > 0 ? { tribe } : { tribe, for: tribe }), [advice]);
  const showAdvice = useCallback(
    (tribe: string) => {
      change({ for: tribe, advice: advice || effort });
      scrollToCard("advice");
    },
    [advice, effort],
  );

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
            {...{ inputs, change, text, exampleText, edit, run }}
            unplayed={text !== played}
            problem={contest.problem}
          />
          <Standings
            {...{ isEdited, selectTribe, showAdvice }}
            query={contest}
            selected={inputs.tribe}
            showMap={() => scrollToCard("games")}
          />
        </div>
        <QueryResult query={contest}>
          {(result, input) => (
            <>
              <Game {...{ result, inputs, change, selectTribe }} contest={input} />
              <Advice
                key={JSON.stringify([input.entries, input.seed, input.worlds])}
                {...{ inputs, change }}
                contest={input}
                isContestCurrent={contest.isCurrent}
                tribes={result.tribes}
                list={text ?? ""}
                onListChange={(list, cause) => {
                  edit(list, cause);
                  scrollToCard("entries");
                }}
              />
            </>
          )}
        </QueryResult>
      </div>
    </Page>
  );
}
