import { useMemo, useState } from "preact/hooks";
import { RadioGroup } from "../ui/fields";
import { formatFixed } from "../ui/format";
import { clamp } from "../ui/grid";
import type { Replay } from "./replay";

interface Props {
  replay: Replay;
  week: number;
  selected: number;
  scrubTo: (week: number) => void;
  stopAt: (week: number) => void;
}

const measures = [
  ["population", "Population"],
  ["cells", "Cells"],
  ["civil_points", "Civil"],
  ["military_points", "Military"],
] as const;

type Measure = (typeof measures)[number][0];

const compactNumber = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** A line chart of every tribe over the whole game. Dragging across it changes the week. */
export function HistoryChart({ replay, week, selected, scrubTo, stopAt }: Props) {
  const [picked, setPicked] = useState<Measure>();
  const goalMeasure = measures.find(([key]) => key === replay.goal.replace(" ", "_"))?.[0];
  const measure = picked ?? goalMeasure ?? "population";
  const chart = useMemo(() => <Chart {...{ replay, measure, selected }} />, [replay, measure, selected]);
  const weekAt = (event: MouseEvent, box: Element) => {
    const { left, width } = box.getBoundingClientRect();
    return clamp(Math.round((replay.weeks * (event.x - left)) / width), 0, replay.weeks);
  };
  return (
    <div class="history">
      <RadioGroup hideLabel label="Measure to chart" options={measures} value={measure} onChange={setPicked} />
      <div
        class="chart"
        role="img"
        aria-label={`Each tribe's ${measure.replace("_", " ")}, week by week`}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) scrubTo(weekAt(event, event.currentTarget));
        }}
        onPointerUp={(event) => stopAt(weekAt(event, event.currentTarget))}
        onPointerCancel={() => stopAt(week)}
      >
        {chart}
        <i class="current-week" style={{ left: `${(100 * Math.min(week, replay.weeks)) / replay.weeks}%` }} />
      </div>
    </div>
  );
}

/** Returns a round distance between gridlines, for a chart that runs from 0 to `max`. */
function gridlineStep(max: number): number {
  const power = 10 ** Math.floor(Math.log10(max));
  if (max < 3 * power) return power / 2;
  return max < 6 * power ? power : 2 * power;
}

function Chart({ replay, measure, selected }: { replay: Replay; measure: Measure; selected: number }) {
  const max = Math.max(1, ...replay.frames.map((frame) => Math.max(...frame.tribes.map((tribe) => tribe[measure]))));
  const step = gridlineStep(max);
  const gridlines = Array.from({ length: Math.floor(max / step) + 1 }, (_, i) => i * step);
  const line = (tribe: number, kind: string) => {
    const points = replay.frames.map((frame) => {
      const x = (1000 * frame.week) / replay.weeks;
      const y = 1000 - (1000 * (frame.tribes[tribe]?.[measure] ?? 0)) / max;
      return `${x},${y}`;
    });
    return (
      <polyline key={`${kind} ${tribe}`} class={kind} stroke={replay.tribes[tribe]?.colour} points={points.join(" ")} />
    );
  };
  return (
    <>
      {gridlines.map((gridline) => (
        <span key={gridline} class="gridline" style={{ bottom: `${(100 * gridline) / max}%` }}>
          <span>{compactNumber.format(gridline)}</span>
        </span>
      ))}
      <svg viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true">
        {replay.tribes.map((_, tribe) => line(tribe, selected >= 0 || replay.tribes.length > 50 ? "faint" : ""))}
        {selected >= 0 && [line(selected, "halo"), line(selected, "bold")]}
      </svg>
      <p class="weeks">
        <span>Week 0</span>
        <span>{formatFixed(replay.weeks / 2)}</span>
        <span>{formatFixed(replay.weeks)}</span>
      </p>
    </>
  );
}
