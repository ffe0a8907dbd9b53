// The second half of scripts/web: from the modules in generated/ to the tarball and the site.

import { execFileSync } from "node:child_process";
import {
  copyFileSync,
  cpSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { deflateAsync } from "@gfx/zopfli";
import { build, transformWithEsbuild } from "vite";

/** @typedef {{ name: string, version: string, source: string | null, manifest_path: string }} Crate */

const OUT = "../target/web";
const PACKAGE = `${OUT}/package`;

/** @type {(program: string, ...args: string[]) => string} */
const run = (program, ...args) =>
  execFileSync(program, args, {
    encoding: "utf8",
    maxBuffer: 2 ** 26,
    stdio: ["ignore", "pipe", "inherit"],
  });

const MODULES = ["referee", "formats", "solver"];

/** @type {(module: string) => Promise<void>} */
async function embed(module) {
  // Zopfli's output is 5 to 13% smaller than zlib's.
  const bytes = readFileSync(`generated/${module}_bg.wasm`);
  const packed = Buffer.from(await deflateAsync(bytes, { numiterations: 3 }));
  const script = `import { unpack } from "../package/embedded.js";
export default unpack("${packed.toString("base64")}");\n`;
  writeFileSync(`generated/${module}_module.js`, script);
  const type = "declare const module: Uint8Array;\nexport default module;\n";
  writeFileSync(`generated/${module}_module.d.ts`, type);
}

/** Cloudflare's workerd compiles no WebAssembly at run time, and imports each module as a file. */
const asFiles = {
  name: "modules-as-files",
  enforce: /** @type {const} */ ("pre"),
  /** @type {(id: string) => { id: string, external: true } | undefined} */
  resolveId(id) {
    const [, module] = /(\w+)_module\.js$/.exec(id) ?? [];
    return module ? { id: `./${module}.wasm`, external: true } : undefined;
  },
};

/** Jest's jsdom has no text coders of its own. */
const TEXT_CODERS = `const { TextDecoder, TextEncoder } = globalThis.TextEncoder ? globalThis : require("util");`;

/** @type {(folder: string, format: "es" | "cjs", plugins?: import("vite").Plugin[]) => Promise<unknown>} */
const bundle = (folder, format, plugins = []) =>
  build({
    configFile: false,
    logLevel: "warn",
    plugins,
    build: {
      outDir: `${PACKAGE}/${folder}`,
      emptyOutDir: true,
      minify: false,
      target: "es2022",
      lib: {
        entry: ["package/index.ts", "package/line.ts", "package/solve.ts", "package/formats.ts"],
        formats: [format],
      },
      rollupOptions: {
        output: {
          entryFileNames: "[name].js",
          chunkFileNames: "shared-[name].js",
          intro: format === "cjs" ? TEXT_CODERS : "",
        },
      },
    },
  });

/** @type {(crates: Crate[], npmPackages: string[]) => string} */
function thirdPartyLicences(crates, npmPackages) {
  const linked = run(
    "cargo",
    ...["tree", "--locked", "-p", "inarow-wasm", "--all-features", "--prefix", "none"],
    ...["--edges", "normal,no-proc-macro", "--target", "wasm32-unknown-unknown"],
  ).split("\n");
  const folders = crates
    .filter(
      ({ name, version, source }) =>
        source && linked.some((line) => line.startsWith(`${name} v${version}`)),
    )
    .map((crate) => ({ name: crate.name, folder: dirname(crate.manifest_path) }))
    .concat(npmPackages.map((name) => ({ name, folder: `node_modules/${name}` })));
  // Apache's text is long and always the same, so a library that offers MIT too is taken under that.
  const texts = folders.flatMap(({ name, folder }) => {
    const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    const others = files.filter((file) => !/apache/i.test(file));
    return (others.length > 0 ? others : files).map(
      (file) => `==== ${name}: ${file}\n\n${readFileSync(join(folder, file), "utf8")}`,
    );
  });
  return texts.join("\n");
}

/** @type {(folder: string, thirdParty: string) => void} */
function addLicences(folder, thirdParty) {
  for (const file of ["LICENSE-MIT", "LICENSE-APACHE"])
    copyFileSync(`../${file}`, `${folder}/${file}`);
  writeFileSync(`${folder}/LICENSE-THIRD-PARTY`, thirdParty);
}

/** @type {(crates: Crate[]) => Promise<void>} */
async function buildPackage(crates) {
  await bundle(".", "es");
  await bundle("cjs", "cjs");
  await bundle("workerd", "es", [asFiles]);
  // A page may load this one as it is, with no bundler to make it small.
  const line = `${PACKAGE}/line.js`;
  const small = await transformWithEsbuild(readFileSync(line, "utf8"), line, { minify: true });
  writeFileSync(line, small.code);
  for (const module of MODULES) {
    copyFileSync(`generated/${module}_bg.wasm`, `${PACKAGE}/workerd/${module}.wasm`);
  }
  run("npx", "tsc", "-p", "package/tsconfig.build.json");
  // The other modules are private, and their types name files that are not shipped.
  const shipped = "index line solve formats types errors game names reading winner".split(" ");
  for (const file of readdirSync(`${PACKAGE}/types`)) {
    if (!shipped.includes(file.replace(".d.ts", ""))) rmSync(`${PACKAGE}/types/${file}`);
  }
  cpSync(`${PACKAGE}/types`, `${PACKAGE}/cjs/types`, { recursive: true });
  writeFileSync(
    `${PACKAGE}/cjs/package.json`,
    '{ "type": "commonjs", "browser": { "util": false } }\n',
  );
  const { version } = crates.find(({ name }) => name === "inarow-wasm") ?? {};
  const manifest = /** @type {object} */ (JSON.parse(readFileSync("package/package.json", "utf8")));
  writeFileSync(`${PACKAGE}/package.json`, JSON.stringify({ ...manifest, version }, null, 2));
  copyFileSync("package/README.md", `${PACKAGE}/README.md`);
  addLicences(PACKAGE, thirdPartyLicences(crates, ["fflate"]));
  const tarball = run("npm", "pack", "--silent", "--pack-destination", OUT, PACKAGE).trim();
  renameSync(`${OUT}/${tarball}`, `${OUT}/inarow.tgz`);
}

const metadata = run(
  "cargo",
  ...[
    "metadata",
    "--locked",
    "--format-version=1",
    "--all-features",
    "--filter-platform=wasm32-unknown-unknown",
  ],
);
const { packages: crates } = /** @type {{ packages: Crate[] }} */ (JSON.parse(metadata));

for (const module of MODULES) await embed(module);
await buildPackage(crates);
await build({ logLevel: "warn" });
addLicences(
  `${OUT}/site`,
  thirdPartyLicences(crates, ["fflate", "preact", "idb-keyval", "workbox-core"]),
);
console.log("Built target/web/inarow.tgz and target/web/site");
