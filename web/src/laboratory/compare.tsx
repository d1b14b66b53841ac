import type { LaboratoryCompared, LaboratoryFigure } from "../api/types.gen";
import { ScrollArea } from "../ui/layout";
import { useInputs, withEntry } from "./inputs";
import { ParamControl } from "./params";
import { formatMean, formatValue, MetricSelect, methodOf, StudyResult } from "./study-result";
import { givenValue, type Model, type Param, type Subject, useRequest, useStudy } from "./subject";
import { NoParams } from "./sweep";

/** Plays the current parameters against changed ones, on the same seeds. */
export function Compare({ subject }: { subject: Subject }) {
  const [inputs, change] = useInputs();
  const { model } = subject;
  const { base, sampling, metric = model.metrics[0]?.name ?? "" } = useRequest(subject);
  const before = (param: Param) => givenValue(param, inputs.set) ?? String(param.default);
  const after = (param: Param) => givenValue(param, inputs.against) ?? before(param);
  const changed = model.params.filter((param) => after(param) !== before(param));
  const against = changed.map((param) => `${param.name}=${after(param)}`);
  const input = base && against.length > 0 ? { ...base, ...sampling, against, metric } : undefined;
  const query = useStudy(subject, "compare", input);
  const compared = query.result;
  if (model.params.length === 0) return <NoParams />;
  return (
    <>
      <div class="lab-param-controls">
        {model.params.map((param) => (
          <ParamControl
            key={param.name}
            label={`Change ${param.name} to`}
            textKey={`changed ${param.name}`}
            param={{ ...param, help: undefined }}
            value={after(param)}
            onChange={(value) =>
              change({ against: withEntry(inputs.against, param.name, value === before(param) ? undefined : value) })
            }
          />
        ))}
        {model.metrics.length > 1 && <MetricSelect label="Look for a difference in" model={model} value={metric} />}
      </div>
      {against.length === 0 ? (
        <p class="notice">Change a value here, to find out whether that makes a difference.</p>
      ) : (
        <StudyResult query={query} method={compared && methodOf(compared.runs, compared.seed, " of each version")}>
          {compared && <Differences compared={compared} model={model} />}
        </StudyResult>
      )}
    </>
  );
}

function verdict({ params, against, metric, metrics, decided }: LaboratoryCompared): string {
  const changes = Object.keys(params)
    .filter((name) => params[name] !== against[name])
    .map((name) => `${name} from ${formatValue(params[name])} to ${formatValue(against[name])}`);
  const subject = `Changing ${new Intl.ListFormat("en-GB").format(changes)}`;
  const difference = metrics[metric];
  if (!decided || !difference) return `${subject} makes no clear difference to ${metric}.`;
  const size = formatMean({ ...difference, mean: Math.abs(difference.mean) }).mean;
  return `${subject} ${difference.mean < 0 ? "lowers" : "raises"} ${metric} by ${size}.`;
}

function Differences({ compared, model }: { compared: LaboratoryCompared; model: Model }) {
  const names = new Set([...model.metrics.map(({ name }) => name), ...Object.keys(compared.metrics)]);
  return (
    <>
      <div>
        <p class="verdict">{verdict(compared)}</p>
        {!compared.decided && <p class="muted">More runs may find a small one.</p>}
      </div>
      <ScrollArea label="Differences">
        <table class="lab-differences">
          <thead>
            <tr>
              <th scope="col" class="align-left">
                Mean
              </th>
              <th scope="col">Before</th>
              <th scope="col">After</th>
              <th scope="col">Difference</th>
            </tr>
          </thead>
          <tbody>
            {[...names].map((name) => {
              const difference = compared.metrics[name];
              if (!difference) return null;
              return (
                <tr key={name}>
                  <th scope="row" class="align-left">
                    {name}
                  </th>
                  <FigureCell figure={difference.before} />
                  <FigureCell figure={difference.after} />
                  <FigureCell figure={difference} />
                </tr>
              );
            })}
          </tbody>
        </table>
      </ScrollArea>
    </>
  );
}

function FigureCell({ figure }: { figure: LaboratoryFigure }) {
  const { mean, interval } = formatMean(figure);
  return (
    <td>
      <span>{mean}</span>
      <p class="muted small">{interval}</p>
    </td>
  );
}
