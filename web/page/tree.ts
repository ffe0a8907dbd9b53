// The moves on a board: a main line, variations that leave it, and a cursor. It knows no rule.

export interface Variation {
  /** How many moves of the main line come before it. */
  from: number;
  moves: string[];
}

/** The main line is not part of it, since on Replay that comes from a record. */
export interface Tree {
  variations: Variation[];
  /** The variation that the cursor is in, from 1; 0 for the main line. */
  chosen: number;
  /** How many moves are shown, counting from the start; null for the whole line. */
  at: number | null;
}

export const BARE: Tree = { variations: [], chosen: 0, at: null };
const MOST_VARIATIONS = 50;

/** The whole line that the cursor is in. */
export function lineOf(main: string[], { variations, chosen }: Tree): string[] {
  const variation = variations[chosen - 1];
  return variation ? [...main.slice(0, variation.from), ...variation.moves] : main;
}

/** The moves up to the cursor. */
export function shownOf(main: string[], tree: Tree): string[] {
  return lineOf(main, tree).slice(0, tree.at ?? undefined);
}

export function sharedLength(one: string[], other: string[]): number {
  const first = one.findIndex((move, at) => move !== other[at]);
  return first < 0 ? one.length : first;
}

/** Whether the position that is shown is one of the main line's. */
export function isOnMain(main: string[], tree: Tree): boolean {
  const shown = shownOf(main, tree);
  return sharedLength(shown, main) === shown.length;
}

export function movedTo(main: string[], tree: Tree, at: number, chosen = tree.chosen): Tree {
  const { length } = lineOf(main, { ...tree, chosen });
  return { ...tree, chosen, at: at >= length ? null : Math.max(at, 0) };
}

/** The cursor where its variation left the main line. */
export function backOnMain(main: string[], tree: Tree): Tree {
  return movedTo(main, tree, sharedLength(shownOf(main, tree), main), 0);
}

/** The tree in which these moves follow the cursor, with the cursor after the first. No line is held twice. */
export function followed(main: string[], tree: Tree, moves: string[]): Tree {
  const shown = shownOf(main, tree);
  const wanted = [...shown, ...moves];
  const numbers = [tree.chosen, 0, ...tree.variations.map((_, index) => index + 1)];
  const line = (chosen: number): string[] => lineOf(main, { ...tree, chosen });
  const holder = numbers.find((it) => sharedLength(wanted, line(it)) === wanted.length);
  if (holder !== undefined) return movedTo(main, tree, shown.length + 1, holder);

  const from = sharedLength(wanted, main);
  const goesOn = (index: number): boolean =>
    sharedLength(line(index + 1), wanted) === line(index + 1).length;
  const others = tree.variations.filter((_, index) => !goesOn(index));
  const variations = [...others, { from, moves: wanted.slice(from) }].slice(-MOST_VARIATIONS);
  return movedTo(main, { ...tree, variations }, shown.length + 1, variations.length);
}

/** The variations as a link holds them, as in `2:a1 c3,4:b2`. */
export function formatVariations(variations: Variation[]): string {
  return variations.map(({ from, moves }) => `${from}:${moves.join(" ")}`).join(",");
}

export function parseVariations(text: string): Variation[] {
  const matches = [...text.matchAll(/(?:^|,)(\d{1,9}):([^,]+)/g)].slice(0, MOST_VARIATIONS);
  return matches.map(([, from, moves]) => ({ from: Number(from), moves: names(moves) }));
}

export function names(text = ""): string[] {
  return text.split(" ").filter(Boolean);
}
