import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { colourOf, seriesColour, useDark } from "./colours";
import { brief } from "./format";
import { clamp } from "./grid";

interface Series {
  name: string;
  values: (number | null)[];
  /** A CSS colour or custom property. By default series take --series-1 to --series-8 in turn. */
  colour?: string;
  /** The ends of its 95% intervals, drawn as a band, or as whiskers on bars. */
  low?: (number | null)[];
  high?: (number | null)[];
}

interface PlotProps {
  /** What it shows, for those who cannot see it. */
  label: string;
  xName: string;
  x: number[];
  series: Series[];
  kind?: "lines" | "bars" | "steps";
  formatX?: (x: number) => string;
  formatY?: (y: number) => string;
  fromZero?: boolean;
  height?: number;
}

/** A chart that fills its width, with a legend that reads out what is pointed at. */
export function Plot(props: PlotProps) {
  const { label, x, xName, series, kind, fromZero, height = 240 } = props;
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const ends = series.flatMap(({ low, high }) => (low && high ? [high, low] : []));
  const data: uPlot.AlignedData = [x, ...series.map((one) => one.values), ...ends];
  const shape = JSON.stringify([useDark(), kind, height, xName, fromZero, series.map((one) => [one.name, one.colour, !one.low])]);

  useLayoutEffect(() => {
    const parent = box.current;
    if (!parent) return;
    const made = new uPlot({ width: parent.clientWidth, height, ...optionsOf(() => latest.current) }, data, parent);
    const sizes = new ResizeObserver(
      () => made.width === parent.clientWidth || made.setSize({ width: parent.clientWidth, height }),
    );
    sizes.observe(parent);
    chart.current = made;
    return () => {
      sizes.disconnect();
      made.destroy();
    };
  }, [shape]);
  useLayoutEffect(() => chart.current?.setData(data));
  return <div class="plot" role="img" aria-label={label} ref={box} />;
}

const roundSteps = Array.from({ length: 30 }, (_, i) => [1, 2, 5].map((digit) => Number(`${digit}e${i - 12}`))).flat();
const wholeSteps = roundSteps.filter(Number.isInteger);

/** The least gap between neighbours. */
const spacing = (x: number[]) =>
  x.length < 2 ? 1 : x.reduce((least, at, i) => Math.min(least, at - (x[i - 1] ?? -Infinity)), Infinity);

/** Draws bars itself, since uPlot's own would put one series on top of another. */
function barsOf(props: () => PlotProps): uPlot.Series.PathBuilder {
  return (chart, number) => {
    const { x, series } = props();
    const { values = [], low, high } = series[number - 1] ?? {};
    const across = (value: number) => chart.valToPos(value, "x", true);
    const up = (value: number) => chart.valToPos(value, "y", true);
    const room = (0.84 * (across(spacing(x)) - across(0))) / series.length;
    const width = clamp(room, 1, 56 * devicePixelRatio);
    const [fill, stroke] = [new Path2D(), new Path2D()];
    for (const [i, at] of x.entries()) {
      const left = across(at) + width * (number - 1 - series.length / 2);
      fill.rect(left, up(0), width, up(values[i] ?? 0) - up(0));
      stroke.moveTo(left + width / 2, up(low?.[i] ?? 0));
      stroke.lineTo(left + width / 2, up(high?.[i] ?? 0));
    }
    return { fill, stroke };
  };
}

function optionsOf(props: () => PlotProps): Omit<uPlot.Options, "width" | "height"> {
  const { series, kind = "lines", xName, fromZero = kind === "bars" } = props();
  const formatX = (x: number) => (props().formatX ?? brief)(x);
  const formatY = (y: number) => (props().formatY ?? brief)(y);
  const colours = series.map((one, i) => colourOf(one.colour ?? seriesColour(i)));
  const rule = { stroke: colourOf("--rule"), width: 1 };
  const axis = { stroke: colourOf("--faint"), font: "12px system-ui, sans-serif", grid: rule, ticks: { ...rule, size: 4 } };
  const paths = { bars: barsOf(props), steps: uPlot.paths.stepped?.({ align: 1 }), lines: undefined };
  const banded = series.flatMap((one, i) => (one.low && one.high ? [i] : []));
  const whole = () => props().x.every(Number.isInteger);
  const end: uPlot.Series = {
    class: "band-end",
    width: 0,
    stroke: "transparent",
    points: { show: false },
    ...(kind === "steps" && { paths: paths.steps }),
  };
  const margin = () => (kind === "bars" || props().x.length < 2 ? 0.6 * spacing(props().x) : 0);
  return {
    scales: {
      x: { time: false, range: () => [(props().x[0] ?? 0) - margin(), (props().x.at(-1) ?? 1) + margin()] },
      y: {
        range: (_, low, high) =>
          fromZero ? uPlot.rangeNum(Math.min(low, 0), Math.max(high, 0), 0.05, true) : uPlot.rangeNum(low, high, 0.1, true),
      },
    },
    axes: [
      {
        ...axis,
        grid: { show: false },
        size: 28,
        label: xName,
        labelSize: 18,
        labelFont: axis.font,
        space: (_, __, low, high) =>
          14 + 7 * Math.max(...[low, high].map((end) => formatX(whole() ? Math.round(end) : end).length), 2),
        incrs: () => (whole() ? wholeSteps : roundSteps),
        values: (_, ticks) => ticks.map(formatX),
      },
      {
        ...axis,
        values: (_, ticks) => ticks.map(formatY),
        size: (_, names) => 16 + 7 * Math.max(2, ...(names ?? []).map((name) => name.length)),
      },
    ],
    series: [
      { label: xName, value: (_, x) => (x === null ? "" : formatX(x)) },
      ...series.map(
        (one, i): uPlot.Series => ({
          label: one.name,
          stroke: colours[i],
          fill: kind === "bars" ? `${colours[i]}${one.low ? "88" : ""}` : undefined,
          width: 2,
          points: kind === "lines" ? { fill: colours[i], space: 18 } : { show: false },
          ...(paths[kind] && { paths: paths[kind] }),
          value: (_, y) => (y === null ? "" : formatY(y)),
        }),
      ),
      ...banded.flatMap(() => [end, end]),
    ],
    bands: (kind === "bars" ? [] : banded).map((owner, i) => ({
      series: [series.length + 2 * i + 1, series.length + 2 * i + 2],
      fill: `${colours[owner]}33`,
    })),
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
  };
}
