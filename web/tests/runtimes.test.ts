// The tarball under `require`, in Jest, from TypeScript compiled to CommonJS, and in Cloudflare's workerd.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, test } from "vitest";

const app = mkdtempSync(join(tmpdir(), "inarow-app-"));
const write = (name: string, text: string): void => writeFileSync(join(app, name), text);
const tool = (name: string): string => resolve("node_modules/.bin", name);
const run = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd: app, encoding: "utf8", stdio: "pipe" });

const IMPORTS = `import { Game, winner } from "inarow";
import { checkFile, sentences } from "inarow/formats";
import { solve } from "inarow/solve";`;
const REQUIRES = IMPORTS.replaceAll(/import (.*) from (.*);/g, "const $1 = require($2);");
const ANSWER = `[
  winner(["X", "X", "X", "O", "O", null, null, null, null]),
  sentences(new Game("connect4").verdict())[0],
  checkFile(Uint8Array.from("OOO/XX/X", (mark) => mark.charCodeAt(0)).buffer).length,
  solve("XO./.../...").value,
].join(" ")`;
const EXPECTED = "x Nobody has won yet: X to move. 1 x_wins";

beforeAll(() => {
  write("package.json", "{}");
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    "--no-fund",
    resolve("../target/web/inarow.tgz"),
  );
});

afterAll(() => rmSync(app, { recursive: true }));

test("under require", () => {
  write("required.js", `${REQUIRES}\nconsole.log(${ANSWER});`);
  // Newer versions of Node would otherwise make up for a missing entry.
  const flags = ["--no-experimental-require-module", "required.js"];
  expect(run(process.execPath, ...flags).trim()).toBe(EXPECTED);
});

test.each(["commonjs", "node16"])("from TypeScript compiled with --module %s", (module) => {
  write("typed.ts", `${IMPORTS}\nconsole.log(${ANSWER});`);
  run(tool("tsc"), "--strict", "--module", module, "--target", "es2020", "typed.ts");
  expect(run(process.execPath, "typed.js").trim()).toBe(EXPECTED);
});

test.each(["node", "jsdom"])("in Jest's environment %s", (name) => {
  write("game.test.js", `${REQUIRES}\ntest("it", () => expect(${ANSWER}).toBe("${EXPECTED}"));`);
  const environment = resolve(`node_modules/jest-environment-${name}`);
  const report = run(tool("jest"), "--json", "--no-watchman", "--env", environment);
  expect(JSON.parse(report)).toMatchObject({ success: true, numPassedTests: 1 });
});

test("in workerd", async () => {
  write("worker.js", `${IMPORTS}\nexport default { test: () => console.log(${ANSWER}) };`);
  // These are the conditions with which Wrangler bundles.
  await build({
    entryPoints: [join(app, "worker.js")],
    outdir: join(app, "worker"),
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    loader: { ".wasm": "copy" },
  });
  const modules = readdirSync(join(app, "worker"))
    .sort((a, b) => Number(a.endsWith(".wasm")) - Number(b.endsWith(".wasm")))
    .map(
      (file) =>
        `(name = "${file}", ${file.endsWith(".wasm") ? "wasm" : "esModule"} = embed "worker/${file}")`,
    );
  write(
    "worker.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (services = [
      (name = "main", worker = (modules = [${modules.join()}], compatibilityDate = "2025-01-01"))
    ]);`,
  );
  const workerd = spawn(tool("workerd"), ["test", "worker.capnp"], { cwd: app });
  const [printed, errors] = await Promise.all([workerd.stdout.toArray(), workerd.stderr.toArray()]);
  expect(printed.join("") + errors.join("")).toContain(EXPECTED);
});
