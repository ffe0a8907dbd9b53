// The renju solver quintet, for solving.py: a board and its mover in; won, seconds and 0 nodes out.
// The argument is the folder that it is installed in.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const file = `${process.argv[2]}/node_modules/@renju-note/quintet/quintet_bg.wasm`;
const { exports: wasm } = (await WebAssembly.instantiate(readFileSync(file))).instance;
const result = wasm.__wbindgen_malloc(16);

function stones(cells, mark) {
  const points = [...cells].flatMap((cell, at) =>
    cell === mark ? [15 * (at % 15) + 14 - Math.floor(at / 15)] : [],
  );
  const address = wasm.__wbindgen_malloc(points.length);
  new Uint8Array(wasm.memory.buffer).set(points, address);
  return [address, points.length];
}

for await (const line of createInterface({ input: process.stdin })) {
  const [cells, turn] = line.replaceAll("/", "").split("\t");
  const position = [...stones(cells, "X"), ...stones(cells, "O")];
  const start = performance.now();
  wasm.solve_vcf(result, ...position, turn === "x", 100);
  const seconds = (performance.now() - start) / 1000;
  const [moves] = new Int32Array(wasm.memory.buffer, result, 1);
  console.log(JSON.stringify([Number(moves !== 0), seconds, 0]));
}
