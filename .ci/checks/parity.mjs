// Answers the questions of test_parity.py, a line of JSON each, with the npm package as built.

import { createInterface } from "node:readline";

const load = (entry) => import(`../../target/web/package/${entry}.js`);
const [inarow, solver, formats] = await Promise.all(["index", "solve", "formats"].map(load));

function answer({ command, input, reading, search }) {
  const read = ["check", "solve"].includes(command) ? inarow.check : inarow.replay;
  // A verdict may be stored, or sent to a worker, before it is used.
  const verdict = JSON.parse(JSON.stringify(read(input, { ...reading, onNote() {} })));
  const found = {};
  if (command.startsWith("solve")) found.solution = solver.solve(verdict, search);
  if (command === "review") found.review = solver.review(verdict, search);
  return {
    json: Object.keys(found).length > 0 ? found : verdict,
    sentences: formats.sentences(verdict, { ...found, turn: search.turn }),
    sgf: verdict.rules.ultimate ? "" : formats.toSgf(verdict),
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  } catch (error) {
    console.log(JSON.stringify({ error: error.kind ?? String(error) }));
  }
}
