// Small tournament records to drop on the page.

export const psq = (moves: string, end = "A.zip\nB.zip\n-1\n"): string =>
  `Piskvorky 15x15, 11:11, 0\n${moves.replaceAll(" ", ",0\n")},0\n${end}`;
export const SHORT = psq("8,8 9,9");
/** X's last move is a double three. */
export const FOUL = psq("6,8 1,15 7,8 1,13 8,7 1,11 8,6 1,9 8,8");
export const TWENTY = Array.from({ length: 20 }, (_, at): [string, string] => [
  `${at + 1}.psq`,
  SHORT,
]);
