import { fieldError } from "../api/errors";
import { useCall } from "../api/hooks";
import { usePageInputs } from "../shell/page-inputs";
import { Card, Page, SplitLayout } from "../ui/layout";
import { QueryResult, QueryStatus } from "../ui/status";
import { capacityOf, defaultInputs, hullInputs, type Props, shipInputs, squadSkills } from "./inputs";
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
  const raid = useCall("boarding/raid", { ...shipInputs(inputs), marines });
  const hullQuery = useCall("boarding/hull", hullInputs(inputs, mechanics));
  const hull = hullQuery.problem ? undefined : hullQuery.result;
  // The odds are shown together with the hull's, so they are current only if both are.
  const oddsQuery = {
    ...raid,
    result: raid.result && !raid.problem ? selectOdds(raid.result, inputs.defenders_fall) : undefined,
    isCurrent: raid.isCurrent && !hullQuery.busy,
  };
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
          <div role="status">
            {raid.problem && <QueryStatus query={raid} />}
            <QueryResult query={oddsQuery} class="">
              {(odds) => <RaidSummary odds={odds} hull={hull} />}
            </QueryResult>
          </div>
        </Card>
      }
    >
      <QueryResult query={oddsQuery}>{(odds) => <Decks odds={odds} hull={hull} />}</QueryResult>
      <div class="card-pair">
        <Plan {...props} raid={raid} />
        <QueryResult query={oddsQuery}>{(odds) => <SurvivorTable odds={odds} />}</QueryResult>
      </div>
    </SplitLayout>
  );
}
