// The main jobs in a second browser.

import { expect, test } from "vitest";
import { launchFirefox } from "./browser.js";
import { cell, marks, press, says, useSite, visit } from "./visit.js";

useSite(launchFirefox);

/** Firefox cannot yet be told to pretend any of these. */
const AS_IT_IS = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };

test("a board is checked and solved", async () => {
  const page = await visit("#check", AS_IT_IS);
  await page.getByLabel("Paste a board").fill("XO.\n...\n...");
  await says(page, "X to move");
  await expect.poll(() => marks(page)).toBe("a3 X, b3 O");
  await press(page, "Who will win?");
  await says(page, "X wins in 3 moves");
});

test("a game is played against the solver, and reviewed", async () => {
  const page = await visit("#play?opponent=perfect&moves=a2+b2+c2+a3", AS_IT_IS);
  await cell(page, "b3").click();
  await says(page, "O (the solver) wins");
  await press(page, "Review this game");
  await says(page, "lost the game");
  await page.keyboard.press("ArrowLeft");
  await says(page, "Move 5 of 6");
});
