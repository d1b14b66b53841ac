export const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);

/** Wraps a coordinate into the range from 0 to size - 1, for a map whose edges join. */
export const wrap = (value: number, size: number) => ((value % size) + size) % size;

/** The step in x and y for each arrow key. */
export const arrowSteps: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
