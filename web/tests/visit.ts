// The built site in a browser, as a visitor has it.

import { readFileSync } from "node:fs";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launch, serve } from "./browser.js";

let browser: Browser;
let site: Awaited<ReturnType<typeof serve>>;

export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export function useSite(): void {
  beforeAll(async () => {
    [browser, site] = await Promise.all([launch(), serve("../target/web/site")]);
  });
  afterAll(async () => {
    await browser.close();
    site.server.close();
  });
}

/** Opens a link. The test fails if the page throws, logs an error, or asks for anything but its own files. */
export async function visit(link: string, options?: BrowserContextOptions): Promise<Page> {
  const page = await browser.newPage(options);
  const faults: string[] = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(site.url + link);
  return page;
}

export async function says(page: Page, words: string | RegExp): Promise<void> {
  await expect.poll(() => page.locator("main").innerText()).toMatch(words);
}

export async function hasAddress(page: Page, link: string | RegExp): Promise<void> {
  const hash = expect.poll(() => new URL(page.url()).hash);
  await (typeof link === "string" ? hash.toBe(link) : hash.toMatch(link));
}

export function cell(page: Page, name: string): Locator {
  return page.locator(`[role=gridcell][aria-label^="${name},"]`);
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name }).click();
}

export async function choose(page: Page, label: string, value: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).selectOption(value);
}

export function goTo(page: Page, screen: string): Promise<void> {
  return page.getByRole("link", { name: screen, exact: true }).click();
}

/** The marks that a screen reader is told of, as in `a1 X, b2 O`. */
export async function marks(page: Page): Promise<string> {
  const labels = await page
    .getByRole("gridcell")
    .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel ?? ""));
  return labels
    .map((label) => label.split(", ", 2).join(" "))
    .filter((label) => !label.endsWith("empty"))
    .join(", ");
}

export async function saved(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return readFileSync(await download.path(), "utf8");
}

export function file(
  name: string,
  content: string | Buffer,
): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}
