// The tests use the package as it is built, with the types of its source.

import { pathToFileURL } from "node:url";

export const BUILT = "../target/web";

const load = (entry: string): Promise<unknown> =>
  import(pathToFileURL(`${BUILT}/package/${entry}.js`).href);

export const inarow = (await load("index")) as typeof import("../package/index.js");
export const solver = (await load("solve")) as typeof import("../package/solve.js");
export const formats = (await load("formats")) as typeof import("../package/formats.js");

export function thrownBy(call: () => unknown): unknown {
  try {
    call();
  } catch (error) {
    return error;
  }
  throw new Error("nothing was thrown");
}
