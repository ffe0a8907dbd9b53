// The answer to what was just done is in sight.

import { describe, expect, test } from "vitest";
import {
  DESKTOP,
  drop,
  goTo,
  isInView,
  paste,
  PHONE,
  press,
  says,
  showsWithBoard,
  site,
  tapTwice,
  visit,
} from "../visit.js";
import { psq, SHORT, TWENTY } from "./records.js";

export function hiddenAnswers(): void {
  describe.each([
    ["desktop", DESKTOP],
    ["phone", PHONE],
  ])("on a %s", (_, device) => {
    test("the board is in view with each answer", async () => {
      const page = await visit("#check", device);
      await paste(page, "XO./.../...");
      await showsWithBoard(page, "X to move");
      await press(page, "Who will win?");
      await showsWithBoard(page, "X wins in 3 moves, starting");
      await press(page, "Show the winning line");
      await showsWithBoard(page, "Variation, move 1 of 5");
      await goTo(page, "Replay");
      await drop(page, [
        ["a.psq", SHORT],
        ["b.sgf", "(;RU[renju];B[fh];W[ao];B[gh];W[am];B[hg];W[ak];B[hf];W[ai];B[hh])"],
      ]);
      await press(page, /^2\./);
      await showsWithBoard(page, "renju forbids X the double three");
      await page.goto(`${site.url}#play?game=gomoku&opponent=perfect&moves=h8`);
      await showsWithBoard(page, /The solver is thinking|Move 2 was/);
    });
  });

  test("the standings are in view on a desktop", async () => {
    const page = await visit("#replay");
    const moves = Array.from(
      { length: 90 },
      (_, at) => `${1 + (at % 15)},${1 + 2 * Math.floor(at / 15)}`,
    );
    await drop(
      page,
      TWENTY.map(([name]) => [name, psq(moves.join(" "))]),
    );
    await says(page, "Review:");
    expect(await isInView(page.getByRole("table"))).toBe(true);
  });

  test("the box keeps still while moves are typed", async () => {
    const page = await visit("#replay", PHONE);
    const box = page.locator("textarea");
    await box.fill("b2");
    await says(page, "O to move");
    await box.click();
    const before = await box.boundingBox();
    await box.fill("b2 a");
    await says(page, "is not a move");
    expect(await box.boundingBox()).toEqual(before);
  });

  test("the aim covers no button, can be cancelled, and ends with its game", async () => {
    const page = await visit("#play?game=gomoku", PHONE);
    for (const way of ["Stop aiming", "New game"]) {
      await tapTwice(page, '[aria-label^="h8,"]', 50);
      await says(page, "Place on h8");
      await press(page, way);
      await expect.poll(() => page.getByText("Place on").count()).toBe(0);
    }
  });
}
