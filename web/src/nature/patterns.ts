/** Well-known Life patterns, row by row. */
export const patterns: Record<string, string[]> = {
  Glider: [".O.", "..O", "OOO"],
  Spaceship: [".O..O", "O....", "O...O", "OOOO."],
  "R-pentomino": [".OO", "OO.", ".O."],
  Acorn: [".O.....", "...O...", "OO..OOO"],
  Pentadecathlon: ["..O....O..", "OO.OOOO.OO", "..O....O.."],
  "Glider gun": [
    "........................O...........",
    "......................O.O...........",
    "............OO......OO............OO",
    "...........O...O....OO............OO",
    "OO........O.....O...OO..............",
    "OO........O...O.OO....O.O...........",
    "..........O.....O.......O...........",
    "...........O...O....................",
    "............OO......................",
  ],
};

/** Rotates a pattern clockwise by a number of quarter turns. */
export function rotate(rows: string[], quarterTurns: number): string[] {
  if (quarterTurns === 0) return rows;
  const column = (x: number) => rows.reduce((line, row) => row.charAt(x) + line, "");
  return rotate(
    Array.from(rows[0] ?? "", (_, x) => column(x)),
    quarterTurns - 1,
  );
}
