// The page loses no work.

import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import {
  cell,
  drop,
  goTo,
  hasAddress,
  lacks,
  marks,
  paste,
  PHONE,
  press,
  says,
  site,
  tapTwice,
  visit,
} from "../visit.js";
import { TWENTY } from "./records.js";

export function losses(): void {
  test("a link is followed even in the instant that the page is first drawn", async () => {
    const page = await visit("#check");
    await page.addInitScript(`new MutationObserver((_, observer) => {
      if (!document.querySelector("main")) return;
      observer.disconnect();
      location.hash = "#play?moves=b2";
    }).observe(document, { childList: true, subtree: true })`);
    await page.reload();
    await says(page, "Move 1 was b2");
  });

  test("a pasted board outlasts a tap and a change of setting", async () => {
    const page = await visit("#check");
    await paste(page, "X.../..../..../....");
    await cell(page, "d1").click();
    await page.getByLabel("Misère").check();
    await says(page, "misère");
    expect(await marks(page)).toBe("a4 X, d1 O");
  });

  test("every screen's work outlasts a reload and the Back button", async () => {
    const page = await visit("#play");
    await cell(page, "b2").click();
    await goTo(page, "Replay");
    await drop(page, TWENTY);
    await says(page, "20 games");
    await goTo(page, "Play");
    await cell(page, "a1").click();
    await goTo(page, "Replay");
    await press(page, /^7\./);
    await goTo(page, "Check");
    await says(page, "Tap a board out");
    await page.reload();
    await says(page, "Tap a board out");
    for (const words of ["20 games", "Move 2 was a1", "20 games", "Move 2 was a1"]) {
      await page.evaluate(() => history.back());
      await says(page, words);
    }
  });

  test("a double tap on Place presses nothing beneath it", async () => {
    const page = await visit("#play?game=gomoku&moves=a1+b2", PHONE);
    await tapTwice(page, '[aria-label^="h8,"]', 50);
    await tapTwice(page, "button:has-text('Place on')", 100);
    await says(page, "Move 3 was h8");
    await hasAddress(page, "#play?game=gomoku&moves=a1+b2+h8");
  });

  test("a double click drops one disc, and two meant taps drop two", async () => {
    const page = await visit("#play?game=connect4");
    await cell(page, "a6").dblclick();
    await tapTwice(page, '[aria-label^="d6,"]', 300);
    await tapTwice(page, '[aria-label^="g6,"]', 80);
    await hasAddress(page, "#play?game=connect4&moves=a1+d1+d2+g1");
  });

  test("a control that is pushed from under the pointer is still pressed, unless the pointer leaves", async () => {
    const page = await visit("#replay?moves=b2+b3+a1");
    await says(page, "Higher is better");
    const hold = async (control: Locator): Promise<void> => {
      await control.hover();
      await page.mouse.down();
    };
    const push = (): Promise<void> =>
      page.locator(".remarks").evaluate((it) => {
        it.style.height = `${it.clientHeight + 50}px`;
      });

    await hold(page.getByRole("button", { name: "1 b2" }));
    await push();
    await page.mouse.up();
    await says(page, "Move 1 of 3");

    const numbers = page.getByLabel("Number the moves");
    await hold(numbers);
    await push();
    await page.mouse.up();
    await expect.poll(() => numbers.isChecked()).toBe(true);

    await hold(numbers);
    await page.getByText("Keep it").hover();
    await page.mouse.up();
    await press(page, "Next move");
    await says(page, "Move 2 of 3");
    expect(await numbers.isChecked()).toBe(true);
  });

  test("a refusal hides neither the result nor the mover", async () => {
    const page = await visit("#play?moves=a1+b1+a2+b2");
    await cell(page, "a1").click();
    await says(page, /X to move.*already taken/s);
    await cell(page, "a3").click();
    await cell(page, "c3").click();
    await says(page, "X wins on the left column");
    await lacks(page, "refused");
  });

  test("Hint works again after a search has failed", async () => {
    const page = await visit("#play?moves=b2+b3");
    site.edit = (name, text) => (name.startsWith("solve") ? null : text);
    await press(page, "Hint");
    await says(page, "check your connection");
    site.edit = (_, text) => text;
    await press(page, "Hint");
    await says(page, "X wins in 3 moves");
  });
}
