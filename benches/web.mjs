// The npm package beside hand-written JavaScript, and its solver beside the native one.
// Needs scripts/web and `cargo build --release` to have run.

import { deepStrictEqual, strictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { check, Game } from "../target/web/package/index.js";
import { resetSolver, solve } from "../target/web/package/solve.js";
import { best, figure, pick, table } from "./timing.mjs";

const NATIVE = fileURLToPath(new URL("../target/release/inarow", import.meta.url));
const GAMES = ["tictactoe", "connect4", "gomoku"];
const DIRECTIONS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

function randomGame(name) {
  const game = new Game(name);
  while (game.turn) game.play(pick(game.legalMoves()));
  return game;
}

/** How many marks like the one on a cell follow it in one direction. */
function run(cells, { rows, cols }, row, col, down, across) {
  const mark = cells[row * cols + col];
  let count = 0;
  for (
    let r = row + down, c = col + across;
    r >= 0 && r < rows && c >= 0 && c < cols && cells[r * cols + c] === mark;
    r += down, c += across
  )
    count++;
  return count;
}

/** The usual game loop: it refuses a taken cell, keeps a history, and looks through the last move. */
class HandGame {
  constructor(rules) {
    this.rules = rules;
    this.cells = new Uint8Array(rules.rows * rules.cols);
    this.history = [];
  }

  play(row, col) {
    const { cells, rules, history } = this;
    const place = row * rules.cols + col;
    if (cells[place] !== 0) throw new Error("the cell is not free");
    cells[place] = 1 + (history.length % 2);
    history.push(place);
    for (let index = 0; index < 4; index++) {
      const down = DIRECTIONS[index][0];
      const across = DIRECTIONS[index][1];
      const length =
        1 + run(cells, rules, row, col, down, across) + run(cells, rules, row, col, -down, -across);
      if (length >= rules.k) return cells[place] === 1 ? "x_wins" : "o_wins";
    }
    return history.length === cells.length ? "draw" : "ongoing";
  }

  reset() {
    while (this.history.length > 0) this.cells[this.history.pop()] = 0;
  }
}

/** The usual scan. It finds the winner only: it reads one spelling, and says nothing of legality. */
function handCheck(cells, rules) {
  for (let row = 0; row < rules.rows; row++) {
    for (let col = 0; col < rules.cols; col++) {
      const mark = cells[row * rules.cols + col];
      for (let index = 0; mark !== null && index < 4; index++) {
        const length = 1 + run(cells, rules, row, col, DIRECTIONS[index][0], DIRECTIONS[index][1]);
        if (length >= rules.k) return mark === "X" ? "x_wins" : "o_wins";
      }
    }
  }
  return cells.includes(null) ? "ongoing" : "draw";
}

function refereeRow(name) {
  const games = Array.from({ length: 1000 }, () => randomGame(name));
  const [rules, histories] = [games[0].rules, games.map((game) => game.history)];
  const boards = games.map(({ board }) =>
    [...board.replaceAll("/", "")].map((mark) => (mark === "." ? null : mark)),
  );
  const playAll = (game) =>
    histories.map((history) => {
      let status;
      game.reset();
      for (const cell of history) status = game.play(cell[0], cell[1]);
      return status;
    });
  const moves = histories.flat().length;
  const jobs = [
    [moves, () => playAll(new Game(name))],
    [moves, () => playAll(new HandGame(rules))],
    [boards.length, () => boards.map((board) => check(board, { rules: name }).status)],
    [boards.length, () => boards.map((board) => handCheck(board, rules))],
  ];
  const statuses = games.map((game) => game.status);
  for (const [, job] of jobs) deepStrictEqual(job(), statuses);
  return [name, ...jobs.map(([count, job]) => figure((best(7, job) * 1e6) / count))];
}

/** A position in which nobody can win at once, so that it needs a search. */
function quietPosition(name, moves) {
  for (;;) {
    const game = new Game(name);
    while (game.turn && game.history.length < moves) game.play(pick(game.legalMoves()));
    if (game.turn && game.winningMoves("x").length + game.winningMoves("o").length === 0)
      return game;
  }
}

/** Each side starts with an empty table and no book, and keeps the table through the set. */
function solverRow([moves, count]) {
  const games = Array.from({ length: count }, () => quietPosition("connect4", moves));
  const input = games.map((game) => game.board).join("\n");
  const flags = [
    "solve",
    "--game=connect4",
    "--no-book",
    "--no-variation",
    "--threads=1",
    "--memory=64",
    "--time=3600",
    "--output=json",
  ];
  let native, wasm;
  const nativeTime = best(
    3,
    () =>
      (native = execFileSync(NATIVE, flags, {
        input,
        stdio: "pipe",
        encoding: "utf8",
      })),
  );
  const wasmTime = best(3, () => {
    resetSolver({ book: false, memory: 64 });
    wasm = games.map((game) => solve(game, { time: Infinity, variation: false }));
  });
  const solutions = native
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).solution);
  strictEqual(solutions.length, count);
  deepStrictEqual(wasm, solutions);
  return [
    `${count} after ${moves} moves`,
    ...[wasmTime / count, nativeTime / count, wasmTime / nativeTime].map(figure),
  ];
}

table(
  [
    `Node ${process.versions.node}, ns`,
    "a move and its undo",
    "by hand",
    "`check`",
    "by hand, the winner only",
  ],
  GAMES.map(refereeRow),
);
table(
  ["Connect Four positions", "WebAssembly, ms each", "native, ms each", "ratio"],
  [
    [16, 200],
    [12, 20],
  ].map(solverRow),
);
