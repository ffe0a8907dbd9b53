// The plain question from JavaScript, beside a loop over the lines that is written by hand.
// Each row has a process of its own, since a program keeps its boards in one form.

import { deepStrictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { Game, winner, winningLine } from "../target/web/package/index.js";
import { best, figure, pick, table } from "./timing.mjs";

const WAYS = [
  [0, 1],
  [1, 0],
  [1, 1],
  [1, -1],
];

/** Every line of `k` cells, as rows and columns. */
function lines({ rows, cols, k }) {
  const starts = Array.from({ length: rows * cols }, (_, at) => [Math.floor(at / cols), at % cols]);
  const line = ([row, col], [down, right]) =>
    Array.from({ length: k }, (_, n) => [row + n * down, col + n * right]);
  const all = starts.flatMap((start) => WAYS.map((way) => line(start, way)));
  return all.filter((cells) => cells.every(([row, col]) => row < rows && col >= 0 && col < cols));
}

const THREES = lines(new Game().rules).map((line) => line.flat());
const FLAT_THREES = lines(new Game().rules).map((line) => line.map(([row, col]) => 3 * row + col));
const FOURS = lines(new Game("connect4").rules).map((line) => line.flat());

function flatByHand(board) {
  for (let index = 0; index < FLAT_THREES.length; index++) {
    const line = FLAT_THREES[index];
    const mark = board[line[0]];
    if (mark && mark === board[line[1]] && mark === board[line[2]]) return mark;
  }
  return null;
}

function nestedByHand(board) {
  for (let index = 0; index < THREES.length; index++) {
    const at = THREES[index];
    const mark = board[at[0]][at[1]];
    if (mark && mark === board[at[2]][at[3]] && mark === board[at[4]][at[5]]) return mark;
  }
  return null;
}

function foursByHand(board) {
  for (let index = 0; index < FOURS.length; index++) {
    const at = FOURS[index];
    const mark = board[at[0]][at[1]];
    if (
      mark &&
      mark === board[at[2]][at[3]] &&
      mark === board[at[4]][at[5]] &&
      mark === board[at[6]][at[7]]
    )
      return mark;
  }
  return null;
}

function genericByHand(board, k, empty) {
  const rows = board.length;
  const cols = board[0].length;
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      const mark = board[row][col];
      if (mark === empty) continue;
      for (let way = 0; way < 4; way++) {
        const down = WAYS[way][0];
        const right = WAYS[way][1];
        const end = col + right * (k - 1);
        if (row + down * (k - 1) >= rows || end < 0 || end >= cols) continue;
        let length = 1;
        while (length < k && board[row + down * length][col + right * length] === mark) length++;
        if (length === k) return mark;
      }
    }
  }
  return null;
}

const ROWS = [
  ["3×3, a flat array", "tictactoe", [null, "X", "O"], flatByHand],
  ["the same of numbers", "tictactoe", [0, 1, 2], flatByHand],
  ["3×3, nested arrays", "tictactoe", ["", "X", "O"], nestedByHand],
  ["Connect Four, nested arrays", "connect4", [0, 1, 2], foursByHand],
  ["`winningLine`, 3×3", "tictactoe", [null, "X", "O"]],
  ["`winningLine`, 6×7", "connect4", [null, "X", "O"]],
  ["`winningLine`, 15×15", "gomoku", [null, "X", "O"]],
];

/** On the position after every move of random games. */
function compare([label, name, marks, byHand]) {
  const boards = [];
  while (boards.length < 20_000) {
    for (const game = new Game(name); game.turn;) {
      game.play(pick(game.legalMoves()));
      const rows = game.board
        .split("/")
        .map((row) => Array.from(row, (mark) => marks[".XO".indexOf(mark)]));
      boards.push(byHand === flatByHand ? rows.flat() : rows);
    }
  }
  const { k } = new Game(name).rules;
  const loop = byHand ?? ((board) => genericByHand(board, k, null));
  const ask = byHand ? (board) => winner(board) : (board) => winningLine(board, { k, empty: null });
  const markOf = (found) => (byHand ? marks[" xo".indexOf(found)] : found.mark);
  deepStrictEqual(
    boards.map(ask).map((found) => found && markOf(found)),
    boards.map(loop),
  );
  const jobs = [
    () => boards.reduce((won, board) => won + (loop(board) !== null), 0),
    () => boards.reduce((won, board) => won + (ask(board) !== null), 0),
  ];
  const rounds = Array.from({ length: 30 }, () => jobs.map((job) => best(1, job)));
  const [theirs, ours] = [0, 1].map(
    (at) => (Math.min(...rounds.map((times) => times[at])) * 1e6) / boards.length,
  );
  return [label, ...[theirs, ours, ours / theirs].map(figure)];
}

if (process.argv[2]) {
  console.log(JSON.stringify(compare(ROWS[process.argv[2]])));
} else {
  const run = (_, index) =>
    JSON.parse(execFileSync(process.execPath, [process.argv[1], `${index}`]));
  table(["JavaScript, ns a board", "by hand", "inarow", "times its time"], ROWS.map(run));
}
