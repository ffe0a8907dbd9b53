// The main jobs in a second browser. Playwright needs a Firefox of its own, so Puppeteer drives this one.

import { launch, type Browser, type Page } from "puppeteer-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { program, serve } from "./browser.js";

let browser: Browser;
let site: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  const executablePath = program("FIREFOX", ["firefox", "firefox-esr"]);
  [browser, site] = await Promise.all([
    launch({ browser: "firefox", executablePath }),
    serve("../target/web/site"),
  ]);
});
afterAll(async () => {
  await browser.close();
  site.server.close();
});

async function visit(link: string): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(site.url + link);
  return page;
}

async function says(page: Page, words: string): Promise<void> {
  await expect.poll(() => page.$eval("main", (main) => main.innerText)).toContain(words);
}

function press(page: Page, name: string): Promise<void> {
  return page.locator(`::-p-xpath(//button[.="${name}"])`).click();
}

test("a board is typed, checked and solved", async () => {
  const page = await visit("#check");
  await page.locator("textarea").fill("XO./.../...");
  await expect.poll(() => page.$$("[aria-label='b3, O']")).toHaveLength(1);
  await press(page, "Who will win?");
  await says(page, "X wins in 3 moves");
});

test("a game is played against the solver, and reviewed", async () => {
  const page = await visit("#play?opponent=perfect&moves=a2+b2+c2+a3");
  await page.locator("[aria-label^='b3,']").click();
  await says(page, "O (the solver) wins");
  await press(page, "Review this game");
  await says(page, "lost the game");
  await page.keyboard.press("ArrowLeft");
  await says(page, "Move 5 of 6");
});
