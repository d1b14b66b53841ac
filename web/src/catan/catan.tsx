import { usePageInputs } from "../shell/page-inputs";
import { RadioGroup } from "../ui/fields";
import { Page } from "../ui/layout";
import { Generate } from "./generate";
import { defaultInputs } from "./inputs";
import { Score } from "./score";

export { inputLabels } from "./inputs";

export default function Catan() {
  const [inputs, change] = usePageInputs(defaultInputs);
  const Mode = inputs.mode === "score" ? Score : Generate;
  const setMode = (mode: string) => {
    // Carry the number of players over, unless the user has already started to enter a board.
    const players = inputs.next_players || inputs.players;
    change(players !== 0 && !inputs.tiles ? { mode, table_players: players } : { mode });
  };
  const tools = (
    <button type="button" onClick={() => print()}>
      Print
    </button>
  );
  return (
    <Page title="Catan" summary="A fair board in one tap, and the reasons why it is fair." tools={tools} class="catan">
      <div class="layout">
        <div class="modes no-print">
          <RadioGroup
            hideLabel
            label="Task"
            value={Mode === Score ? "score" : "make"}
            options={[
              ["make", "Make a board"],
              ["score", "Score your own"],
            ]}
            onChange={setMode}
          />
        </div>
        <Mode inputs={inputs} change={change} />
      </div>
    </Page>
  );
}
