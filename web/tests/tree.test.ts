import { expect, test } from "vitest";
import {
  backOnMain,
  BARE,
  followed,
  formatVariations,
  isOnMain,
  lineOf,
  movedTo,
  parseVariations,
  shownOf,
} from "../page/tree.js";

const MAIN = ["a", "b", "c"];
const at = (moves: number): typeof BARE => movedTo(MAIN, BARE, moves);

test("the cursor stays within its line", () => {
  expect([-1, 1, 3, 9].map((moves) => shownOf(MAIN, at(moves)).join(""))).toEqual([
    "",
    "a",
    "abc",
    "abc",
  ]);
});

test("the next move of a line starts no variation", () => {
  expect(followed(MAIN, at(1), ["b", "c"])).toEqual(at(2));
});

test("another move starts a variation, which grows at its end and forks before it", () => {
  const started = followed(MAIN, at(1), ["x"]);
  const grown = followed(MAIN, started, ["y", "z"]);
  expect([shownOf(MAIN, grown), lineOf(MAIN, grown)].map(String)).toEqual(["a,x,y", "a,x,y,z"]);
  expect(formatVariations(grown.variations)).toBe("1:x y z");
  const forked = followed(MAIN, grown, ["w"]);
  expect(formatVariations(forked.variations)).toBe("1:x y z,1:x y w");
  expect([isOnMain(MAIN, forked), backOnMain(MAIN, forked)]).toEqual([
    false,
    { ...forked, chosen: 0, at: 1 },
  ]);
});

test("whatever is done, the moves shown are those tried, and no line is lost or held twice", () => {
  let seed = 1;
  const below = (count: number): number => (seed = (seed * 48271) % 2147483647) % count;
  let tree = BARE;
  const tried: string[] = [];
  for (let step = 0; step < 60; step++) {
    tree = movedTo(MAIN, tree, below(4), below(tree.variations.length + 1));
    const wanted = [...shownOf(MAIN, tree), "abc".charAt(below(3))];
    tree = followed(MAIN, tree, wanted.slice(-1));
    tried.push(wanted.join(""));
    expect(shownOf(MAIN, tree)).toEqual(wanted);
    expect(parseVariations(formatVariations(tree.variations))).toEqual(tree.variations);
    const lines = [0, ...tree.variations.map((_, index) => index + 1)].map((chosen) =>
      lineOf(MAIN, { ...tree, chosen }).join(""),
    );
    expect(tried.filter((moves) => !lines.some((line) => line.startsWith(moves)))).toEqual([]);
    expect(new Set(lines).size).toBe(lines.length);
  }
});
