import { useAddress } from "../shell/address";
import { Choice } from "../ui/fields";
import { Page } from "../ui/layout";
import { example } from "./inputs";
import { Make } from "./make";
import { Score } from "./score";

export default function Catan() {
  const [inputs, change] = useAddress(example);
  const Mode = inputs.mode === "score" ? Score : Make;
  const tools = (
    <button type="button" onClick={() => print()}>
      Print
    </button>
  );
  return (
    <Page title="Catan" summary="A fair board in one tap, and the reasons why it is fair." tools={tools} class="catan">
      <div class="sheet">
        <div class="modes no-print">
          <Choice
            bare
            label="Task"
            value={Mode === Score ? "score" : "make"}
            options={[
              ["make", "Make a board"],
              ["score", "Score your own"],
            ]}
            onChange={(mode) => change({ mode, ...(inputs.players && !inputs.tiles && { table_players: inputs.players }) })}
          />
        </div>
        <Mode inputs={inputs} change={change} />
      </div>
    </Page>
  );
}
