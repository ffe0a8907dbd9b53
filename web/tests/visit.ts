// The built site in a browser, as a visitor has it.

import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launch, serve, type Site } from "./browser.js";

let browser: Browser;
export let site: Site;

export const PHONE = { viewport: { width: 360, height: 560 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

export function useSite(name?: string): void {
  beforeAll(async () => {
    [browser, site] = await Promise.all([
      launch(name),
      serve(process.env.SITE ?? "../target/web/site"),
    ]);
  });
  afterAll(async () => {
    await browser.close();
    site.server.close();
  });
}

/**
 * Opens a link, without the copy for use offline unless `isKept`. The test fails if the page throws, logs an
 * error, or asks for anything but its own files.
 */
export async function visit(
  link: string,
  options: BrowserContextOptions = DESKTOP,
  isKept = false,
): Promise<Page> {
  const page = await browser.newPage(options);
  const faults: string[] = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => faults.push(error.message));
  // A test that breaks the connection expects the browser's complaints.
  page.on("console", (it) => it.type() === "error" && !site.edit && faults.push(it.text()));
  page.on("request", (request) => request.url().startsWith(site.url) || faults.push(request.url()));
  if (!isKept) await page.addInitScript("delete Navigator.prototype.serviceWorker");
  onTestFinished(async () => {
    await page.close();
    site.edit = undefined;
    expect(faults).toEqual([]);
  });
  await page.goto(site.url + link);
  await page.locator("main").waitFor();
  return page;
}

export function label(page: Page, name: string): Promise<string | null> {
  return cell(page, name).getAttribute("aria-label");
}

/** Whether all of an element is in the window, and not cut off by a box that scrolls. */
export function isInView(element: Locator): Promise<boolean> {
  return element.evaluate(
    (target) =>
      new Promise<boolean>((resolve) =>
        new IntersectionObserver(([entry]) =>
          resolve((entry?.intersectionRatio ?? 0) > 0.98),
        ).observe(target),
      ),
  );
}

/** These words and the whole board can be seen at once. */
export async function showsWithBoard(page: Page, words: string | RegExp): Promise<void> {
  await expect.poll(() => isInView(page.getByText(words).first())).toBe(true);
  expect(await isInView(page.locator(".layers"))).toBe(true);
}

export async function paste(page: Page, text: string): Promise<void> {
  const box = page.locator("textarea");
  await box.scrollIntoViewIfNeeded();
  await box.evaluate((target, text) => {
    (target as HTMLTextAreaElement).select();
    const event = new Event("paste", { bubbles: true, cancelable: true });
    target.dispatchEvent(Object.assign(event, { clipboardData: { getData: () => text } }));
  }, text);
}

export function drop(
  page: Page,
  files: [name: string, content: string | number[]][],
): Promise<void> {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, content] of files) {
      dataTransfer.items.add(
        new File([typeof content === "string" ? content : Uint8Array.from(content)], name),
      );
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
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
  return page.getByRole("button", { name }).first().click();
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

/** What a button hands the browser to save. Firefox tells its driver nothing of such a download. */
export async function saved(page: Page, button: string): Promise<string> {
  await page.evaluate(`{
    const make = URL.createObjectURL;
    window.saved = undefined;
    URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), make(blob));
    null;
  }`);
  await press(page, button);
  const text = (): Promise<string> => page.evaluate<string>("window.saved");
  await expect.poll(text).toBeDefined();
  return text();
}

export function file(
  name: string,
  content: string | Buffer,
): { name: string; mimeType: string; buffer: Buffer } {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

export async function lacks(page: Page, words: string | RegExp): Promise<void> {
  expect(await page.locator("main").innerText()).not.toMatch(words);
}

/** Taps the middle of an element twice, so many milliseconds apart by the events' own clock. */
export function tapTwice(page: Page, selector: string, gap: number): Promise<void> {
  return page.locator(selector).evaluate(async (first, gap) => {
    const { x, y, width, height } = first.getBoundingClientRect();
    const [clientX, clientY] = [x + width / 2, y + height / 2];
    const start = performance.now();
    for (const delay of [0, gap]) {
      const target = document.elementFromPoint(clientX, clientY);
      target?.dispatchEvent(
        new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }),
      );
      const click = new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true });
      target?.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: start + delay }));
      await new Promise((done) => setTimeout(done, gap));
    }
  }, gap);
}
