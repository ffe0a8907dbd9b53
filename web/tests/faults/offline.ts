// The page works with no network.

import { expect, test } from "vitest";
import { cell, DESKTOP, press, says, site, visit } from "../visit.js";

export function offline(): void {
  test("after one visit a game is played and reviewed with no network; and a new release waits to be asked for", async () => {
    const page = await visit("#play?opponent=perfect&moves=a2+b2+c2+a3", DESKTOP, true);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.edit = () => null;
    await page.reload();
    await cell(page, "b3").click();
    await says(page, "The solver wins");
    await press(page, "Review this game");
    await says(page, "lost the game");

    site.edit = (name, text) =>
      name === "sw.js"
        ? text.replace(/(url:"index.html",revision:")/, "$1new")
        : text.replace("<body>", "<body class=new>");
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await page.getByText("Load the new release").waitFor();
    expect(await page.locator("body.new").count()).toBe(0);
    await press(page, "Load the new release");
    await page.locator("body.new").waitFor();
    await says(page, "lost the game");
  });
}
