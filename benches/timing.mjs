// What the benchmarks in JavaScript share.

let seed = 1;
export function pick(items) {
  seed = (seed * 48271) % 2147483647;
  return items[seed % items.length];
}

/** The milliseconds of the quickest of several runs. */
export function best(runs, work) {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}

export function table(header, rows) {
  const lines = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`);
  console.log(`\n${lines.join("\n")}`);
}

export const figure = (value) => Number(value.toPrecision(3)).toLocaleString("en");
