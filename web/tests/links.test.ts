// These links have been shared. Add to them, but never change one.

import { expect, test } from "vitest";
import { formatLink, parseLink } from "../page/link.js";
import { marks, says, useSite, visit } from "./visit.js";

const LINKS: [link: string, marks: string, words: string][] = [
  ["#check?board=XXX/OO./..%2E", "a3 X, b3 X, c3 X, a2 O, b2 O", "X wins on the top row"],
  [
    "#check?rows=2&cols=3&k=2&gravity=1&rule=exact&first=o&board=.../.O%2E",
    "b1 O",
    "2×3, 2 in a row, exact, gravity, O first",
  ],
  [
    "#check?first=either&turn=o&cells=5%2C7%2C8&order=rows-up&board=755%0A585%0A555",
    "b2 O, a1 X",
    "either first",
  ],
  ["#check?columns=b&board=a%2Cb%0AX../.../...%2C.../.X./..%2E", "b2 X", "O to move"],
  ["#replay?game=connect4&at=2&moves=4455667", "d2 O, d1 X", "Move 2 of 7: O plays d2"],
  ["#replay?game=tictactoe&base=1&moves=1+5", "a3 X, b2 O", "X to move"],
  ["#replay?game=caro&skip-i=1&moves=j1", "i1 X", "Rules: caro"],
  ["#replay?moves=%28%3BSZ%5B9%5DPB%5BJos%C3%A9%5D%3BB%5Bee%5D%29", "e5 X", "José (X)"],
  ["#play?game=gomoku&moves=h8+pass+i9", "i9 X, h8 X", "O to move"],
  ["#play?rows=4&cols=5&k=3&gravity=1&opponent=easy&side=o&moves=c1", "c1 X", "O (you) to move"],
  ["#play?moves=b2+b2+a1", "b2 X", "already taken"],
  ["#play?moves=b2+pass+a1", "b2 X, a1 X", "O to move"],
  ["#check?misere=1&solve=3&board=.../.X./..%2E", "b2 X", "It is a draw"],
  ["#play?game=qubic&moves=1a1+4d4", "1a1 X, 4d4 O", "X to move"],
  ["#play?turn=o&start=X../.../...&moves=b2", "a3 X, b2 O", "X to move"],
  ["#replay?at=2&step=1&line=a1+c3&moves=b2+b3+a3", "b3 O, b2 X, a1 X", "Variation, move 3 of 4"],
  [
    `#check?game=ultimate&next-board=0&board=X........${"/.........".repeat(8).slice(0, -1)}%2E`,
    "a9 X",
    "top left board",
  ],
  [
    "#check?variation=1&variations=0%3Ab3+a1%2C0%3Ac1&numbers=1&replies=0&board=X../.O./..%2E",
    "a3 X, b3 X, b2 O, a1 O",
    "Variation, move 2 of 2",
  ],
  [
    "#play?turn=x&opponent=perfect&puzzle=2&start=X.O/.O./..X",
    "a3 X, c3 O, b2 O, c1 X",
    "win in 2 moves",
  ],
];

useSite();

test("every link opens its position, one after another in the same tab", async () => {
  const page = await visit("");
  for (const [link, expected, words] of LINKS) {
    await page.evaluate((link) => (location.hash = link), link);
    await says(page, words);
    await expect.poll(() => marks(page), { message: link }).toBe(expected);
  }
});

test.each(LINKS)("%s is written as it is read", (link) => {
  expect(formatLink(parseLink(link))).toBe(link);
});

test("what a link holds beyond the known fields is left out", () => {
  expect(parseLink("#later?board=%&__proto__=1&colour=red")).toEqual({
    use: "check",
    fields: { board: "%" },
  });
  expect(parseLink("")).toEqual({ use: "check", fields: {} });
});
