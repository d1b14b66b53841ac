import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { formatShort } from "./format";
import { clamp } from "./grid";
import { resolveColour, seriesColour, useDark } from "./theme";

interface Series {
  name: string;
  values: (number | null)[];
  /** A CSS colour or custom property. By default the series use --series-1 to --series-8 in order. */
  colour?: string;
  /** The bounds of the 95% intervals, drawn as a band around a line or as whiskers on bars. */
  low?: (number | null)[];
  high?: (number | null)[];
}

interface PlotProps {
  /** A description for screen readers. */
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

/** A uPlot chart that fills the available width. Its legend shows the values under the pointer. */
export function Plot(props: PlotProps) {
  const { label, x, xName, series, kind, fromZero, height = 240 } = props;
  const container = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const bounds = series.flatMap(({ low, high }) => (low && high ? [high, low] : []));
  const data: uPlot.AlignedData = [x, ...series.map((item) => item.values), ...bounds];
  const dark = useDark();
  const seriesStyles = series.map((item) => [item.name, item.colour, !item.low]);
  // The chart is rebuilt when this changes. A change to the data alone only redraws it.
  const layoutKey = JSON.stringify([dark, kind, height, xName, fromZero, seriesStyles]);

  useLayoutEffect(() => {
    const parent = container.current;
    if (!parent) return;
    const options = { width: parent.clientWidth, height, ...chartOptions(() => latest.current) };
    const instance = new uPlot(options, data, parent);
    const observer = new ResizeObserver(() => {
      if (instance.width !== parent.clientWidth) instance.setSize({ width: parent.clientWidth, height });
    });
    observer.observe(parent);
    chart.current = instance;
    return () => {
      observer.disconnect();
      instance.destroy();
    };
  }, [layoutKey]);
  useLayoutEffect(() => chart.current?.setData(data));
  return <div class="plot" role="img" aria-label={label} ref={container} />;
}

/** The allowed distances between an axis's ticks: 1, 2 and 5 times each power of ten from 1e-12 up. */
const tickSteps = Array.from({ length: 30 }, (_, i) => i - 12).flatMap((exponent) =>
  [1, 2, 5].map((digit) => Number(`${digit}e${exponent}`)),
);
const wholeTickSteps = tickSteps.filter(Number.isInteger);

/** Returns the smallest gap between neighbouring values. */
function minSpacing(x: number[]): number {
  if (x.length < 2) return 1;
  return x.reduce((min, value, i) => Math.min(min, value - (x[i - 1] ?? -Infinity)), Infinity);
}

/** Draws the bars of several series side by side. The bars that uPlot provides would overlap. */
function barPaths(props: () => PlotProps): uPlot.Series.PathBuilder {
  return (chart, seriesIndex) => {
    const { x, series } = props();
    const { values = [], low, high } = series[seriesIndex - 1] ?? {};
    const toPixelX = (value: number) => chart.valToPos(value, "x", true);
    const toPixelY = (value: number) => chart.valToPos(value, "y", true);
    const maxWidth = (0.84 * (toPixelX(minSpacing(x)) - toPixelX(0))) / series.length;
    const width = clamp(maxWidth, 1, 56 * devicePixelRatio);
    const fill = new Path2D();
    const stroke = new Path2D();
    for (const [i, at] of x.entries()) {
      const left = toPixelX(at) + width * (seriesIndex - 1 - series.length / 2);
      fill.rect(left, toPixelY(0), width, toPixelY(values[i] ?? 0) - toPixelY(0));
      stroke.moveTo(left + width / 2, toPixelY(low?.[i] ?? 0));
      stroke.lineTo(left + width / 2, toPixelY(high?.[i] ?? 0));
    }
    return { fill, stroke };
  };
}

function chartOptions(props: () => PlotProps): Omit<uPlot.Options, "width" | "height"> {
  const { series, kind = "lines", xName, fromZero = kind === "bars" } = props();
  const formatX = (x: number) => (props().formatX ?? formatShort)(x);
  const formatY = (y: number) => (props().formatY ?? formatShort)(y);
  const colours = series.map((item, i) => resolveColour(item.colour ?? seriesColour(i)));
  const gridStyle = { stroke: resolveColour("--border"), width: 1 };
  const axis = {
    stroke: resolveColour("--text-muted"),
    font: "12px system-ui, sans-serif",
    grid: gridStyle,
    ticks: { ...gridStyle, size: 4 },
  };
  const paths = { bars: barPaths(props), steps: uPlot.paths.stepped?.({ align: 1 }), lines: undefined };
  const withIntervals = series.flatMap((item, i) => (item.low && item.high ? [i] : []));
  const isWholeX = () => props().x.every(Number.isInteger);
  // uPlot fills a band between two series, so each bound of an interval is an invisible series.
  const boundSeries: uPlot.Series = {
    class: "band-end",
    width: 0,
    stroke: "transparent",
    points: { show: false },
    ...(kind === "steps" && { paths: paths.steps }),
  };
  const margin = () => (kind === "bars" || props().x.length < 2 ? 0.6 * minSpacing(props().x) : 0);
  return {
    scales: {
      x: { time: false, range: () => [(props().x[0] ?? 0) - margin(), (props().x.at(-1) ?? 1) + margin()] },
      y: {
        range: (_, low, high) => {
          if (fromZero) return uPlot.rangeNum(Math.min(low, 0), Math.max(high, 0), 0.05, true);
          return uPlot.rangeNum(low, high, 0.1, true);
        },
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
        // Leave room for the longest label, at about 7 pixels a character.
        space: (_, __, low, high) => {
          const lengths = [low, high].map((x) => formatX(isWholeX() ? Math.round(x) : x).length);
          return 14 + 7 * Math.max(...lengths, 2);
        },
        incrs: () => (isWholeX() ? wholeTickSteps : tickSteps),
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
        (item, i): uPlot.Series => ({
          label: item.name,
          stroke: colours[i],
          fill: kind === "bars" ? `${colours[i]}${item.low ? "88" : ""}` : undefined,
          width: 2,
          points: kind === "lines" ? { fill: colours[i], space: 18 } : { show: false },
          ...(paths[kind] && { paths: paths[kind] }),
          value: (_, y) => (y === null ? "" : formatY(y)),
        }),
      ),
      ...withIntervals.flatMap(() => [boundSeries, boundSeries]),
    ],
    bands: (kind === "bars" ? [] : withIntervals).map((owner, i) => ({
      series: [series.length + 2 * i + 1, series.length + 2 * i + 2],
      fill: `${colours[owner]}33`,
    })),
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
  };
}
