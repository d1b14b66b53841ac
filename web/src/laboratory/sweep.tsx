import type { LaboratorySwept } from "../api/types.gen";
import { Select } from "../ui/fields";
import { count, fixed } from "../ui/format";
import { Scroller } from "../ui/layout";
import { Plot } from "../ui/plot";
import { Findings, type Method, MetricSelect, methodOf, valueName, wordsOf } from "./findings";
import { Heat } from "./heat";
import { nameOf, useInputs } from "./inputs";
import { Range, sizeOf, usualRange } from "./range";
import { Saver } from "./saver";
import { type Model, type Subject, useRequest, useStudy } from "./subject";

/** More would be no clearer, and a slip in a step could ask for a million. */
const mostPoints = 2500;

/** The ranges to sweep: those given, or else one of the first parameter that is a number. */
export function sweptOf({ params }: Model, given: string[]): string[] {
  const known = given.filter((range) => params.some(({ name }) => name === nameOf(range))).slice(0, 2);
  const first = params.find(({ options }) => !options) ?? params[0];
  return known.length > 0 || !first ? known : [usualRange(first, 20)];
}

function methodOfSweep({ method, rows, seed }: LaboratorySwept): Method {
  const [word, detail] = methodOf(rows.at(-1)?.runs, seed, " a point");
  if (method !== "mixed") return [word, `${count(rows.length, "point")}: ${detail}`];
  return [
    "Mixed",
    `${count(rows.filter(({ runs }) => !runs).length, "point")} solved; the rest were too large, and had ${detail}`,
  ];
}

export function Sweep({ subject }: { subject: Subject }) {
  const [inputs, change] = useInputs();
  const { model } = subject;
  const vary = sweptOf(model, inputs.vary);
  const params = vary.flatMap((range) => model.params.filter(({ name }) => name === nameOf(range)));
  const points = params.reduce((points, param, i) => points * sizeOf(param, vary[i] ?? ""), 1);
  const { base, sampling, metric = model.metrics[0]?.name ?? "" } = useRequest(subject, vary.map(nameOf));
  const input =
    base && vary.length > 0 && points <= mostPoints ? { ...base, ...sampling, vary, sample: inputs.sample } : undefined;
  const work = useStudy(subject, "sweep", input);
  const swept = work.result;
  if (vary.length === 0) return <NoParams />;

  // A range that the user has not touched is made coarser for a heat map, and finer for a line.
  const pick = (place: number, name: string) => {
    const picked = params.toSpliced(place, 1, ...model.params.filter((param) => param.name === name));
    const own = (i: number) =>
      vary.find(
        (range) =>
          nameOf(range) === picked[i]?.name && ![10, 20].some((steps) => picked[i] && range === usualRange(picked[i], steps)),
      );
    change({ vary: picked.map((param, i) => own(i) ?? usualRange(param, picked.length > 1 ? 10 : 20)) });
  };
  const others = (place: number) => model.params.map(({ name }) => name).filter((name) => name !== params[1 - place]?.name);
  const rangeAt = (place: number, param = params[place]) =>
    param && <Range param={param} range={vary[place] ?? ""} onChange={(range) => change({ vary: vary.with(place, range) })} />;
  return (
    <>
      <div class="lab-ranges">
        <Select label="Vary" value={params[0]?.name ?? ""} options={others(0)} onChange={(name) => pick(0, name)} />
        {rangeAt(0)}
        {model.params.length > 1 && (
          <Select
            label="And"
            value={params[1]?.name ?? ""}
            options={[["", "nothing else"], ...others(1)]}
            onChange={(name) => pick(1, name)}
          />
        )}
        {rangeAt(1)}
        {model.metrics.length > 1 && <MetricSelect model={model} value={metric} />}
      </div>
      {points > mostPoints && (
        <p class="notice warning" role="status">
          That is {fixed(points)} points, and this page shows up to {fixed(mostPoints)}. Take longer steps.
        </p>
      )}
      <Findings work={work} method={swept && methodOfSweep(swept)}>
        {swept?.rows[0]?.metrics[metric] && (
          <>
            {swept.varied.length === 1 ? <Line swept={swept} metric={metric} /> : <Grid swept={swept} metric={metric} />}
            <Saver operation="sweep" input={input && { ...input, metric }} name={`${model.name}-sweep`} disabled={!work.fresh} />
          </>
        )}
      </Findings>
    </>
  );
}

export const NoParams = () => (
  <p class="notice">
    This needs a parameter to vary. Give the script one, as in <code>{'params = {"sides": integer(6, 2, 20)}'}</code>, and use it
    as <code>p.sides</code>.
  </p>
);

function Line({ swept: { varied, rows, method }, metric }: { swept: LaboratorySwept; metric: string }) {
  const [param = ""] = varied;
  const isChoice = typeof rows[0]?.params[param] === "string";
  const figures = rows.flatMap((row) => row.metrics[metric] ?? []);
  const end = (side: number) => (method === "exact" ? undefined : figures.map(({ interval }) => interval[side] ?? null));
  return (
    <>
      <Plot
        label={`Mean ${metric} by ${param}. The table below has its points.`}
        kind={isChoice ? "bars" : "lines"}
        height={280}
        xName={param}
        x={rows.map((row, i) => (isChoice ? i : Number(row.params[param])))}
        formatX={(x) => valueName(isChoice ? (rows[x]?.params[param] ?? "") : x)}
        series={[{ name: `mean ${metric}`, values: figures.map(({ mean }) => mean), low: end(0), high: end(1) }]}
      />
      <details>
        <summary>Table of points</summary>
        <Scroller label="Points">
          <table class="lab-points">
            <thead>
              <tr>
                <th scope="col">{param}</th>
                <th scope="col">Mean {metric}</th>
                {method !== "exact" && <th scope="col">95% interval</th>}
              </tr>
            </thead>
            <tbody>
              {figures.map((figure, i) => (
                <tr key={i}>
                  <th scope="row">{valueName(rows[i]?.params[param])}</th>
                  <td>{wordsOf(figure).mean}</td>
                  {method !== "exact" && <td>{wordsOf(figure).interval}</td>}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      </details>
    </>
  );
}

/** The server's grid runs through the second parameter first. */
function Grid({ swept: { varied, rows }, metric }: { swept: LaboratorySwept; metric: string }) {
  const sideOf = (name = "") => ({ name, values: [...new Set(rows.map((row) => row.params[name]))].map(valueName) });
  const [across, down] = [sideOf(varied[0]), sideOf(varied[1])];
  const height = down.values.length;
  const cells = down.values.map((_, y) => rows.flatMap((row, i) => (i % height === y ? (row.metrics[metric] ?? []) : [])));
  return <Heat metric={metric} rows={down} columns={across} cells={cells} />;
}
