import type { ComponentChildren } from "preact";
import { download } from "../api/client";
import type { LaboratoryLength, LaboratoryPlaytested } from "../api/types.gen";
import { ActionButton } from "../ui/buttons";
import { formatCount, formatPercent } from "../ui/format";
import { Plot } from "../ui/plot";
import { figuresOf, PerformanceTable } from "./performance";
import { StudyResult } from "./study-result";
import { type Subject, useRequest, useStudy } from "./subject";

/** A choose with more options than this starts folded, so that the rest of the report stays in view. */
const maxOpenOptions = 10;

export function Playtest({ subject }: { subject: Subject }) {
  const { base, sampling } = useRequest(subject);
  const { seed, runs, bots } = sampling;
  const input = base && { ...base, seed, runs, bots };
  const query = useStudy(subject, "playtest", input);
  const report = query.result;
  const detail = report && `${formatCount(report.games, "game")}, seed ${report.seed}, with 95% intervals`;
  return (
    <StudyResult query={query} method={detail ? { name: "Sampled", detail } : undefined}>
      {report && <Report report={report} />}
      <div class="row no-print">
        <ActionButton
          label="Save the report"
          disabled={!query.isCurrent}
          action={async () => input && download("playtest", input, `${subject.model.name}-playtest.html`)}
        />
      </div>
    </StudyResult>
  );
}

function Report({ report: { verdicts, seats, ladder, length, options } }: { report: LaboratoryPlaytested }) {
  return (
    <>
      <Question text="Is a seat favoured?" verdict={verdicts.seats}>
        <PerformanceTable
          of="Seat"
          rows={seats.map((seat) => ({
            ...figuresOf(seat),
            name: `Seat ${seat.seat}`,
            verdict: seat.verdict === "no clear difference" ? undefined : seat.verdict,
            even: 1 / seats.length,
          }))}
        />
      </Question>
      <Question text="Does skill matter?" verdict={verdicts.ladder}>
        <PerformanceTable
          of="Bot"
          rows={ladder.map((rung) => ({
            ...figuresOf(rung),
            name: rung.bot,
            note: `against ${rung.against}, in ${formatCount(rung.games, "game")}`,
            even: rung.even,
          }))}
        />
      </Question>
      <Question text="How long is a game?" verdict={verdicts.length}>
        {length.histogram.length > 1 && <LengthChart length={length} />}
      </Question>
      <Question text="Is every option used?" verdict={verdicts.options}>
        {options.map(({ where, options }) => (
          <details key={where} open={options.length <= maxOpenOptions}>
            <summary>
              At {where}: {formatCount(options.length, "option")}
            </summary>
            <PerformanceTable
              of="Option"
              measure="Taken when offered"
              rows={options.map(({ option, offered, verdict, share, interval }) => ({
                name: option,
                note: `offered ${formatCount(offered, "time")}`,
                verdict: verdict && `${verdict} taken`,
                share,
                interval,
              }))}
            />
          </details>
        ))}
      </Question>
      <p class="muted small">
        The line along a bar is its 95% interval, and the mark across it is an even share of the wins. A choice is not
        counted if the bot rated all its options as equal. People may play differently from bots.
      </p>
    </>
  );
}

function Question({ text, verdict, children }: { text: string; verdict: string; children: ComponentChildren }) {
  return (
    <section class="stack lab-question">
      <h2>{text}</h2>
      <p>{verdict}</p>
      {children}
    </section>
  );
}

function LengthChart({ length: { histogram } }: { length: LaboratoryLength }) {
  const formatBin = (x: number) => {
    const bin = histogram.find(({ low }) => low === x);
    return bin && bin.high > x ? `${x}–${bin.high}` : String(x);
  };
  return (
    <Plot
      label="The share of games of each length"
      kind="bars"
      height={160}
      fromZero
      xName="Decisions"
      x={histogram.map(({ low }) => low)}
      formatX={formatBin}
      formatY={(share) => formatPercent(share)}
      series={[{ name: "Share of games", values: histogram.map(({ share }) => share) }]}
    />
  );
}
