import { faultOf, useCall } from "../api/work";
import { useAddress } from "../shell/address";
import { Desk } from "../ui/desk";
import { Card, Page } from "../ui/layout";
import { Status } from "../ui/status";
import { example, modded, type Props, roomOf, shipOf, squadOf } from "./inputs";
import { Bridge, Decks, Glance, outlookOf } from "./odds";
import { Plan } from "./plan";
import { Ship } from "./ship";
import { Squad } from "./squad";

export default function Boarding() {
  const [inputs, change] = useAddress(example);
  const ships = useCall("boarding/ships", {});
  return (
    <Page title="Boarding" summary="Will your marines reach the bridge? For X3: Terran Conflict." class="boarding">
      <Status work={ships} />
      {ships.result ? <Raid inputs={inputs} change={change} ships={ships.result} /> : <div aria-busy={ships.busy} />}
    </Page>
  );
}

function Raid(props: Props) {
  const { inputs, ships } = props;
  const { marines, mechanics } = squadOf(inputs, roomOf(inputs, ships));
  const { race, pod, polariser } = inputs;
  const raid = useCall("boarding/raid", { ...shipOf(inputs), marines });
  const cut = useCall("boarding/hull", {
    class: inputs.class,
    race,
    pod,
    polariser,
    mechanics,
    resistance: modded(inputs.resistance),
  });
  const outlook = raid.result && outlookOf(raid.result, inputs.defenders_fall);
  const hull = cut.problem ? undefined : cut.result;
  const look = `stack ${raid.fresh ? "" : "stale"}`;
  return (
    <Desk
      inputs={
        <>
          <Ship {...props} raid={raid} cut={cut} />
          <Squad
            {...props}
            fault={faultOf(raid.problem, "marines")?.replace(/^marines: /, "")}
            mechanicsFault={cut.problem?.detail.split("\n")[0]}
          />
        </>
      }
      answer={
        <Card class="glance" busy={raid.busy || cut.busy}>
          <div role="status" class={raid.fresh || raid.problem ? "" : "stale"}>
            {raid.problem ? <Status work={raid} /> : outlook && <Glance outlook={outlook} hull={hull} />}
          </div>
        </Card>
      }
    >
      {outlook && !raid.problem && (
        <div class={look}>
          <Decks outlook={outlook} hull={hull} />
        </div>
      )}
      <div class="pair">
        <Plan {...props} now={raid.problem ? undefined : raid.result?.decks.at(-1)?.at_least} />
        {outlook && !raid.problem && (
          <div class={look}>
            <Bridge outlook={outlook} />
          </div>
        )}
      </div>
    </Desk>
  );
}
