import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import type { Game as AnyGame, StoredGame } from "../package/index.js";
import { BUILT, inarow, thrownBy } from "./built.js";

const { Game } = inarow;

test("a game is played, asked and taken back", () => {
  const game = new Game("connect4");
  for (const col of [3, 4, 3, 4, 3, 4]) expect(game.dropIn(col)).toBe("ongoing");
  expect([game.turn, game.winningMoves(), game.winningMoves("o")]).toEqual([
    "x",
    [[2, 3]],
    [[2, 4]],
  ]);
  expect(game.legalMoves()).toHaveLength(7);
  const [copy, hash] = [game.copy(), game.positionHash()];
  expect(game.play("d4")).toBe("x_wins");
  expect(game.turn).toBeNull();
  expect(game.verdict()).toEqual(inarow.replay("4545454", { rules: "connect4" }));
  expect([copy.status, copy.positionHash()]).toEqual(["ongoing", hash]);
  expect([game.undo(), game.status, game.board]).toEqual([true, "ongoing", copy.board]);
  game.reset();
  expect([game.undo(), game.history, game.turn]).toEqual([false, [], "x"]);
});

test("a game may start from a board, and a player may pass", () => {
  const game = new Game(undefined, { board: "XX./.../...", turn: "o" });
  game.passTurn();
  expect(game.play([0, 2])).toBe("x_wins");
  expect([game.start, game.history]).toEqual([{ board: "XX./.../...", turn: "o" }, [null, [0, 2]]]);
  expect(new Game(undefined, { board: "XOX/XOO/OX." }).isDead()).toBe(true);
});

test("renju's forbidden points are listed and refused", () => {
  const game = new Game("renju");
  for (const name of "f8 a15 g8 c15 h10 e15 h9 g15".split(" ")) game.play(name);
  expect(game.forbiddenPoints()).toEqual([{ cell: [7, 7], kind: "double_three" }]);
  expect(thrownBy(() => game.play(7, 7))).toMatchObject({ kind: "forbidden" });
});

test.each<[string, string, (game: AnyGame) => unknown]>([
  ["IllegalMoveError", "occupied", (game) => game.play(1, 1)],
  ["IllegalMoveError", "off_board", (game) => game.play(-1, 0)],
  ["IllegalMoveError", "off_board", (game) => game.play(2 ** 32, 0)],
  ["IllegalMoveError", "no_gravity", (game) => game.dropIn(0)],
  ["InputError", "move", (game) => game.play(0.5, 0)],
  ["InputError", "move", (game) => game.play(NaN, 0)],
  ["InputError", "move", (game) => game.play("what?")],
  ["InputError", "rules", (game) => game.winningMoves("red" as "x")],
  ["InputError", "rules", () => new Game({ rows: 3, cols: 3, k: 4 })],
  ["InputError", "rules", () => new Game({ first: "either" })],
  ["InputError", "format", () => Game.fromJSON({} as StoredGame)],
])("a %s of kind %s changes nothing", (name, kind, attempt) => {
  const game = new Game();
  game.play(1, 1);
  expect(thrownBy(() => attempt(game))).toMatchObject({ name, kind });
  expect([game.board, game.history, game.turn]).toEqual([".../.X./...", [[1, 1]], "o"]);
});

test("a stored game opens, as it must in every later release", () => {
  const stored =
    '{"start":{"rules":{"rows":2,"cols":4,"k":3,"gravity":false,"rule":"exact","first":"x"},"board":"X.../...."},"turn":"o","moves":[[1,0],null,[1,1]]}';
  const game = Game.fromJSON(JSON.parse(stored) as StoredGame);
  expect([game.board, game.turn, JSON.stringify(game)]).toEqual(["X.../OO..", "x", stored]);
});

test("a game works behind a proxy", () => {
  const game = new Proxy(new Game(), {});
  game.play(0, 0);
  expect(game.board).toBe("X../.../...");
});

test("more live games than there are slots keep their own moves", () => {
  const sides = [...new Array<number>(1500).fill(9), ...new Array<number>(6).fill(200)];
  const games = sides.map((side) => new Game({ rows: side, cols: side, k: 3 }));
  for (let move = 0; move < 5; move++) {
    games.forEach((game, index) => game.play((index % 7) + (move % 2), (index % 5) + (move >> 1)));
  }
  games.forEach((game, index) => {
    const [row, col] = [index % 7, index % 5];
    expect(game.verdict().lines).toEqual([[0, 1, 2].map((step) => [row, col + step])]);
  });
});

test("a million games that are dropped in one synchronous loop take no memory", () => {
  // WebAssembly's memory counts as external, and the flag holds the heap to a few bytes a game.
  const program = `
    import { Game } from "${BUILT}/package/index.js";
    for (let count = 0; count < 1e6; count++) new Game("connect4").dropIn(count % 7);
    console.log(process.memoryUsage().external);`;
  const flags = ["--max-old-space-size=32", "--input-type=module", "-e", program];
  const external = execFileSync(process.execPath, flags, { encoding: "utf8" });
  expect(parseInt(external)).toBeLessThan(16 * 2 ** 20);
});

test("a game works when it is deeply frozen, even once it has lost its slot", () => {
  const freeze = (value: unknown): void => {
    if (value instanceof Object && !Object.isFrozen(value))
      Object.values(Object.freeze(value)).forEach(freeze);
  };
  const game = new inarow.Game();
  for (const index of [0, 3, 1, 4]) game.play(index);
  freeze(game);
  for (let count = 0; count < 1100; count++) new inarow.Game();
  expect(game.toArray()).toEqual(["x", "x", null, "o", "o", null, null, null, null]);
  expect([game.copy().play(2), game.winner, game.play(2), game.winner]).toEqual([
    "x_wins",
    null,
    "x_wins",
    "x",
  ]);
  expect([game.undo(), game.history.length]).toEqual([true, 4]);
});

test("a pass is a move only where the rules allow one, but a turn can be skipped", () => {
  const game = new inarow.Game("connect4");
  expect(thrownBy(() => game.play("pass"))).toMatchObject({ kind: "no_pass" });
  expect([game.passTurn(), inarow.Game.fromJSON(game.toJSON()).turn]).toEqual(["ongoing", "o"]);
  expect(new inarow.Game("gomoku").play("pass")).toBe("ongoing");
  expect(thrownBy(() => game.play(-1))).toMatchObject({ kind: "off_board" });
});

test("two passes draw a game of renju, in its copies and its stored form too", () => {
  const game = new inarow.Game("renju");
  expect(["h8", "pass", "pass"].map((move) => game.play(move))).toEqual([
    "ongoing",
    "ongoing",
    "draw",
  ]);
  expect([game.copy().verdict().end, inarow.Game.fromJSON(game.toJSON()).status]).toEqual([
    "passes",
    "draw",
  ]);
});
