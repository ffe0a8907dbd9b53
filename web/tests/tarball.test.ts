// The tarball as a user meets it: installed outside the checkout, running the manual's examples.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser } from "playwright-core";
import { build, createServer } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launch, serve } from "./browser.js";

const app = mkdtempSync(join(tmpdir(), "inarow-app-"));
const write = (name: string, text: string): void => writeFileSync(join(app, name), text);
const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd: app, encoding: "utf8" });

/** Each `js` block of a page, with what its comments say that it prints. */
function examples(file: string): { code: string; printed: string[] }[] {
  return [...readFileSync(file, "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, code = ""]) => ({
    code,
    printed: [...code.matchAll(/console\.log\(.*; \/\/ (.*)/g)].map(([, line = ""]) => line),
  }));
}

const [example = { code: "", printed: [] }] = examples("package/README.md");
const all = [example, ...examples("../README.md"), ...examples("../docs/javascript.md")];
let browser: Browser;

beforeAll(async () => {
  write("package.json", '{ "type": "module" }');
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    "--no-fund",
    resolve("../target/web/inarow.tgz"),
  );
  write("main.js", example.code);
  write(
    "index.html",
    '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
  );
  browser = await launch();
});

afterAll(async () => {
  await browser.close();
  rmSync(app, { recursive: true });
});

async function expectExampleAt(url: string): Promise<void> {
  const page = await browser.newPage();
  const printed: string[] = [];
  page.on("console", (message) => message.type() === "debug" || printed.push(message.text()));
  page.on("pageerror", (error) => printed.push(error.message));
  await page.goto(url);
  await expect.poll(() => printed).toEqual(example.printed);
  await page.close();
}

test("it holds its README and licences", () => {
  const files = ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "LICENSE-THIRD-PARTY"];
  expect(readdirSync(join(app, "node_modules/inarow"))).toEqual(expect.arrayContaining(files));
});

test.each(all)("example %# runs in Node", ({ code, printed }) => {
  expect(printed).not.toEqual([]);
  write("example.js", code);
  expect(run(process.execPath, "example.js").trimEnd().split("\n")).toEqual(printed);
});

test("the examples pass tsc --strict, and a mistake does not", () => {
  const mistake =
    'import { check } from "inarow";\n// @ts-expect-error\ncheck("", { rules: "chess" });';
  const files = [...all.map(({ code }) => code), mistake].map((code, index) => {
    write(`${index}.ts`, code);
    return `${index}.ts`;
  });
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  expect(run(resolve("node_modules/.bin/tsc"), ...flags, ...files)).toBe("");
});

test("the example runs in a Vite build", async () => {
  await build({ root: app, base: "./", configFile: false, logLevel: "error" });
  const { url, server } = await serve(join(app, "dist"));
  await expectExampleAt(url).finally(() => server.close());
});

test("the example runs in Vite's development server", async () => {
  const server = await createServer({
    root: app,
    configFile: false,
    logLevel: "error",
    server: { host: "127.0.0.1" },
  });
  await server.listen();
  await expectExampleAt(server.resolvedUrls?.local[0] ?? "").finally(() => server.close());
});

test("the example runs from a script element", async () => {
  const code = example.code
    .replace('"inarow"', '"./node_modules/inarow/index.js"')
    .replace('"inarow/solve"', '"./node_modules/inarow/solve.js"');
  write("plain.html", `<link rel="icon" href="data:,"><script type="module">${code}</script>`);
  const { url, server } = await serve(app);
  await expectExampleAt(`${url}plain.html`).finally(() => server.close());
});

test("a program that uses all of the referee loads at most 350 KB gzipped", async () => {
  write("referee.js", 'import * as inarow from "inarow"; globalThis.inarow = inarow;');
  const rollupOptions = { input: join(app, "referee.js") };
  await build({
    root: app,
    configFile: false,
    logLevel: "error",
    build: { outDir: "small", rollupOptions },
  });
  const folder = join(app, "small/assets");
  const size = readdirSync(folder).reduce(
    (sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length,
    0,
  );
  console.log(`The referee is ${size} bytes gzipped.`);
  expect(size).toBeLessThanOrEqual(350_000);
});
