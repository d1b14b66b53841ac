export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);

/** A place on a map whose edges join. */
export const wrap = (value: number, size: number) => ((value % size) + size) % size;

/** The step that each arrow key takes, across and down. */
export const arrows: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
