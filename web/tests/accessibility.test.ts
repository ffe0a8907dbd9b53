import axe from "axe-core";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { file, press, says, useSite, visit } from "./visit.js";

useSite();

const SCENES: [name: string, link: string, prepare: (page: Page) => Promise<void>][] = [
  [
    "check, with each move's value",
    "#check?board=X../.O./..X&first=x",
    async (page) => {
      await says(page, "O to move");
      await press(page, "Who will win?");
      await says(page, "It is a draw");
    },
  ],
  ["check, with a problem", "#check?board=XQ./.../...", (page) => says(page, "Name the marks")],
  [
    "replay, with a tournament",
    "#replay",
    async (page) => {
      const games = "(;SZ[3]XK[3]PB[ana]PW[kim]RE[B+R];B[bb];W[ba])(;PB[kim]PW[ana];B[hh])";
      await page.getByLabel("Open files").setInputFiles(file("round.sgf", games));
      await says(page, "?? is a blunder");
    },
  ],
  [
    "play, with discs",
    "#play?rows=6&cols=7&k=4&gravity=1&opponent=easy&moves=d1+d2",
    (page) => says(page, "X (you)"),
  ],
  [
    "replay, with opinions",
    "#replay?game=gomoku&solve=3&numbers=1&variation=1&variations=2:j8&moves=h8+i9+h9",
    (page) => says(page, /opinion.*Dots are proven/s),
  ],
  ["play, in 3-D", "#play?game=qubic&moves=1a1+2b2", (page) => says(page, "Layer 4")],
  ["play, ultimate", "#play?game=ultimate&moves=e5+d6", (page) => says(page, "X to move")],
  ["play, with stones", "#play?rows=9&cols=9&k=5&moves=e5+d4", (page) => says(page, "X to move")],
];

test.each(SCENES)(
  "%s passes axe in light on a desktop and in dark on a phone",
  async (_, link, prepare) => {
    const page = await visit(link);
    await prepare(page);
    await page.evaluate(axe.source);
    for (const [colorScheme, width] of [
      ["light", 1280],
      ["dark", 320],
    ] as const) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
      expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        width,
      );
    }
  },
);
