import { fieldError } from "../api/errors";
import { useCall } from "../api/hooks";
import { usePageInputs } from "../shell/page-inputs";
import { Card, Page, SplitLayout } from "../ui/layout";
import { QueryStatus } from "../ui/status";
import { capacityOf, defaultInputs, overrideOf, type Props, shipInputs, squadSkills } from "./inputs";
import { Decks, RaidSummary, SurvivorTable, selectOdds } from "./odds";
import { Plan } from "./plan";
import { Ship } from "./ship";
import { Squad } from "./squad";

export { inputLabels } from "./inputs";

export default function Boarding() {
  const [inputs, change] = usePageInputs(defaultInputs);
  const ships = useCall("boarding/ships", {});
  return (
    <Page title="Boarding" summary="Will your marines reach the bridge? For X3: Terran Conflict." class="boarding">
      <QueryStatus query={ships} />
      {ships.result ? <Raid inputs={inputs} change={change} ships={ships.result} /> : <div aria-busy={ships.busy} />}
    </Page>
  );
}

function Raid(props: Props) {
  const { inputs, ships } = props;
  const { marines, mechanics } = squadSkills(inputs, capacityOf(inputs, ships));
  const { race, pod, polariser } = inputs;
  const raid = useCall("boarding/raid", { ...shipInputs(inputs), marines });
  const hullQuery = useCall("boarding/hull", {
    class: inputs.class,
    race,
    pod,
    polariser,
    mechanics,
    resistance: overrideOf(inputs.resistance),
  });
  const odds = raid.result && selectOdds(raid.result, inputs.defenders_fall);
  const hull = hullQuery.problem ? undefined : hullQuery.result;
  const resultClass = `stack ${raid.isCurrent ? "" : "stale"}`;
  return (
    <SplitLayout
      inputs={
        <>
          <Ship {...props} raid={raid} hullQuery={hullQuery} />
          <Squad
            {...props}
            error={fieldError(raid.problem, "marines")}
            mechanicsError={fieldError(hullQuery.problem, "mechanics")}
          />
        </>
      }
      answer={
        <Card class="raid-summary" busy={raid.busy || hullQuery.busy}>
          <div role="status" class={raid.isCurrent || raid.problem ? "" : "stale"}>
            {raid.problem ? <QueryStatus query={raid} /> : odds && <RaidSummary odds={odds} hull={hull} />}
          </div>
        </Card>
      }
    >
      {odds && !raid.problem && (
        <div class={resultClass}>
          <Decks odds={odds} hull={hull} />
        </div>
      )}
      <div class="card-pair">
        <Plan {...props} currentOdds={raid.problem ? undefined : raid.result?.decks.at(-1)?.at_least} />
        {odds && !raid.problem && (
          <div class={resultClass}>
            <SurvivorTable odds={odds} />
          </div>
        )}
      </div>
    </SplitLayout>
  );
}
