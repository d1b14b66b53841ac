import { useMemo, useState } from "preact/hooks";
import { Choice } from "../ui/fields";
import { fixed } from "../ui/format";
import { clamp } from "../ui/grid";
import type { Film } from "./film";

interface Props {
  film: Film;
  week: number;
  chosen: number;
  drag: (week: number) => void;
  rest: (week: number) => void;
}

const measures = [
  ["population", "Population"],
  ["cells", "Cells"],
  ["civil_points", "Civil"],
  ["military_points", "Military"],
] as const;

type Measure = (typeof measures)[number][0];

const brief = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** Every tribe's course through the game. Dragging over it moves the week. */
export function Courses({ film, week, chosen, drag, rest }: Props) {
  const [picked, setPicked] = useState<Measure>();
  const measure = picked ?? measures.find(([key]) => key === film.goal.replace(" ", "_"))?.[0] ?? "population";
  const chart = useMemo(() => <Chart {...{ film, measure, chosen }} />, [film, measure, chosen]);
  const weekAt = (event: MouseEvent, box: Element) => {
    const { left, width } = box.getBoundingClientRect();
    return clamp(Math.round((film.weeks * (event.x - left)) / width), 0, film.weeks);
  };
  return (
    <div class="courses">
      <Choice bare label="Course of" options={measures} value={measure} onChange={setPicked} />
      <div
        class="chart"
        role="img"
        aria-label={`Each tribe's ${measure.replace("_", " ")}, week by week`}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && drag(weekAt(event, event.currentTarget))
        }
        onPointerUp={(event) => rest(weekAt(event, event.currentTarget))}
        onPointerCancel={() => rest(week)}
      >
        {chart}
        <i class="now" style={{ left: `${(100 * Math.min(week, film.weeks)) / film.weeks}%` }} />
      </div>
    </div>
  );
}

function Chart({ film, measure, chosen }: { film: Film; measure: Measure; chosen: number }) {
  const most = Math.max(1, ...film.frames.map((frame) => Math.max(...frame.tribes.map((tribe) => tribe[measure]))));
  const power = 10 ** Math.floor(Math.log10(most));
  const step = power * (most < 3 * power ? 0.5 : most < 6 * power ? 1 : 2);
  const levels = Array.from({ length: Math.floor(most / step) + 1 }, (_, i) => i * step);
  const line = (tribe: number, kind: string) => (
    <polyline
      key={`${kind} ${tribe}`}
      class={kind}
      stroke={film.tribes[tribe]?.colour}
      points={film.frames
        .map((frame) => `${(1000 * frame.week) / film.weeks},${1000 - (1000 * (frame.tribes[tribe]?.[measure] ?? 0)) / most}`)
        .join(" ")}
    />
  );
  return (
    <>
      {levels.map((level) => (
        <span key={level} class="level" style={{ bottom: `${(100 * level) / most}%` }}>
          <span>{brief.format(level)}</span>
        </span>
      ))}
      <svg viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true">
        {film.tribes.map((_, tribe) => line(tribe, chosen >= 0 || film.tribes.length > 50 ? "faint" : ""))}
        {chosen >= 0 && [line(chosen, "halo"), line(chosen, "bold")]}
      </svg>
      <p class="weeks">
        <span>Week 0</span>
        <span>{fixed(film.weeks / 2)}</span>
        <span>{fixed(film.weeks)}</span>
      </p>
    </>
  );
}
