import { clamp } from "../ui/grid";
import type { Camera, Point } from "./camera";
import type { Feed } from "./feed";
import { drawAim, drawQuarry, drawSeams } from "./marks";
import type { Palette } from "./palette";
import type { Quarry } from "./quarry";
import { fit, Scenery } from "./scenery";
import type { Pen } from "./sprites";
import type { Footprint } from "./tools";

/** The parts of the page that change too often to be the state of a component. */
export interface Scene {
  feed: Feed;
  camera: Camera;
  quarry: Quarry;
}

/** What is pointed at: a pixel, or else the middle, which is marked only for the keyboard. */
export interface Aim {
  footprint: Footprint;
  pixel?: Point;
}

/** The longest that a step takes to show, in milliseconds. */
const longestGlide = 250;

/** Keeps a canvas up to date, and returns how to ask for a frame. It draws none while nothing moves. */
export function project(pen: Pen, { feed, camera, quarry }: Scene, palette: Palette, aim: () => Aim, signal: AbortSignal) {
  const scenery = new Scenery(palette);
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let [frame, composed, tick, tickCame] = [0, false, feed.mirror.tick, Number.NEGATIVE_INFINITY];

  const draw = (now: number) => {
    frame = 0;
    const density = devicePixelRatio;
    if (signal.aborted || camera.width * camera.height === 0) return;
    if (!composed) scenery.compose(feed.mirror, camera, density);
    composed = true;
    const glide = Math.min(longestGlide, 1000 / (feed.status.value?.ticks_per_second ?? 1));
    const short = scenery.lively && !calm.matches ? clamp(1 - (now - tickCame) / glide, 0, 1) : 0;

    fit(pen, Math.round(camera.width * density), Math.round(camera.height * density)).resetTransform();
    scenery.draw(pen, short);
    pen.scale(density, density);
    drawSeams(pen, camera, palette);
    const [place, { footprint, pixel }] = [quarry.place(short), aim()];
    if (place) drawQuarry(pen, camera, palette, place);
    if (pixel || pen.canvas.matches(":focus-visible")) drawAim(pen, camera, palette, footprint, pixel);
    if (place && camera.tailing) camera.tail(place);
    if (short > 0) redraw();
  };
  const redraw = () => {
    if (!frame) frame = requestAnimationFrame(draw);
  };
  const recompose = () => {
    if (feed.mirror.tick !== tick) tickCame = feed.mirror.tick === tick + 1 ? performance.now() : Number.NEGATIVE_INFINITY;
    tick = feed.mirror.tick;
    composed = false;
    redraw();
  };

  for (const stop of [feed.heard.listen(recompose), camera.moved.listen(recompose), quarry.bug.listen(redraw)]) {
    signal.addEventListener("abort", stop);
  }
  redraw();
  return redraw;
}
