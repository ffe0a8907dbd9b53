import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import type { CheckOptions, GameVerdict, InputError, Mark, Problem } from "../package/index.js";
import { formats, inarow, thrownBy } from "./built.js";

const { check, checkAll, replay, replayAll } = inarow;
const WON = "XXX/OO./...";

describe("boards", () => {
  test.each<[string, Parameters<typeof check>[0]]>([
    ["text", " X | X | X\n O | O |  \n   |   |  "],
    ["nulls", ["X", "X", "X", "O", "O", null, null, null, null]],
    ["holes", Object.assign(new Array<string>(9), ["x", "x", "x", "o", "o"])],
    [
      "nested arrays",
      [
        ["X", "X", "X"],
        ["O", "O", ""],
        ["", "", ""],
      ],
    ],
    ["a typed array", Int8Array.of(1, 1, 1, -1, -1, 0, 0, 0, 0)],
    ["a Buffer", Buffer.from([1, 1, 1, 2, 2, 0, 0, 0, 0])],
    ["big integers", BigInt64Array.of(1n, 1n, 1n, 2n, 2n, 0n, 0n, 0n, 0n)],
    ["typed rows", [Float32Array.of(1, 1, 1), Float32Array.of(2, 2, 0), new Float32Array(3)]],
    ["a record", { board: ["XXX", "OO.", "..."] }],
  ])("as %s", (_, board) => {
    expect(check(board)).toMatchObject({ board: WON, status: "x_wins", legal: true });
  });

  test("a verdict is the command line's JSON", () => {
    expect(check(WON)).toStrictEqual({
      source: null,
      winner: "x",
      line: 1,
      rules: { rows: 3, cols: 3, k: 3, gravity: false, rule: "freestyle", first: "x" },
      board: WON,
      status: "x_wins",
      legal: true,
      dead: false,
      lines: [
        [
          [0, 0],
          [0, 1],
          [0, 2],
        ],
      ],
      forbidden: [],
      turn: null,
      fault: null,
      extra: {},
    });
  });

  test("an array has the verdict of its JSON, or the same error", () => {
    const alphabets = [
      [null, "X", "O"],
      ["", "x", "o"],
      [".", "b", "w"],
      ["e", "r", "y"],
      [0, 1, 2],
      [0, 1, -1],
      [null, 0, 1],
      [null, 1, 2],
      ["b", "x", "o"],
      [0, "X", "O"],
      [3, "Q", 1],
    ];
    const shapes = [
      [3, 3],
      [4, 4],
      [6, 7],
      [7, 6],
      [2, 9],
      [9, 9],
      [15, 15],
      [1, 9],
    ] as const;
    const outcome = (board: string | Mark[] | Mark[][]): unknown => {
      const notes: string[] = [];
      return JSON.stringify([
        checkAll([board], { onNote: ({ message }) => notes.push(message) }),
        notes,
      ]);
    };
    let seed = 1;
    const random = (): number => (seed = (seed * 48271) % 2147483647);
    for (const marks of alphabets) {
      for (const [rows, cols] of shapes) {
        for (const kinds of [1, 2, 3, 3]) {
          const board = Array.from({ length: rows }, () =>
            Array.from({ length: cols }, () => marks[random() % kinds]),
          );
          for (const form of [board, board.flat()])
            expect(outcome(form), JSON.stringify(form)).toBe(outcome(JSON.stringify(form)));
        }
      }
    }
  });

  test("each option is used", () => {
    expect(check([7, 7, 7, 8, 8, 5, 5, 5, 5], { cells: [5, 7, 8] }).board).toBe(WON);
    expect(
      check([true, true, true, false, false, null, null, null, null], {
        cells: [null, true, false],
      }).board,
    ).toBe(WON);
    expect(check(".../OO./XXX", { order: "rows-up" }).board).toBe(WON);
    expect(check("O../.../...", { first: "either" }).legal).toBe(true);
    expect(check({ a: WON, b: "X../.../..." }, { columns: "b" }).status).toBe("ongoing");
    expect(check("id,a,b,c,d,e,f,g,h,i\n7,x,x,x,o,o,b,b,b,b", { columns: [2, 10] }).board).toBe(
      WON,
    );
    expect(check({ board: WON, said: "O" }, { claim: "said" }).agrees).toBe(false);
    expect(replay("1 5", { rules: "tictactoe", base: 1 }).board).toBe("X../.O./...");
    expect(replay("j1", { rules: "gomoku", skipI: true }).history).toEqual([[14, 8]]);
    expect(replay("(;RU[renju];B[hh])", { rule: "exact" }).rules.rule).toBe("exact");
  });

  test("what the rules leave out follows the shape", () => {
    const board = new Uint8Array(42);
    expect(check(board, { rules: { rows: 6, cols: 7, k: 4 } }).rules.gravity).toBe(true);
    expect(check(board, { rules: { k: 5 } }).rules).toMatchObject({ k: 5, gravity: true });
  });
});

test.each<[Parameters<typeof replay>[0]]>([
  ["4455667"],
  [[3, 3, 4, 4, 5, 5, 6]],
  [Uint8Array.of(3, 3, 4, 4, 5, 5, 6)],
  [["d1", "d2", "e1", "e2", "f1", "f2", "g1"]],
])("moves as %j", (moves) => {
  expect(replay(moves, { rules: "connect4" })).toMatchObject({
    status: "x_wins",
    moves: 7,
    end: "line",
  });
});

describe("bad input", () => {
  const loop: unknown[] = [];
  loop.push(loop);

  test.each<[string, unknown, unknown, RegExp]>([
    ["nothing", undefined, {}, /not undefined/],
    ["empty text", "", {}, /no board/],
    ["NaN", [1, NaN, 0, 0, 0, 0, 0, 0, 0], {}, /\[1\] is NaN/],
    ["a loop", loop, {}, /holds itself/],
    ["a vast sparse array", new Array(2 ** 31), {}, /limit/],
    ["half a character", "X\ud800./.../...", {}, /cell 2/],
    ["deep lists", "[".repeat(100_000), {}, /./],
    ["two boards", `${WON}\n${WON}`, {}, /checkAll/],
    ["a name for options", WON, "connect4", /options are an object/],
    ["a misspelt option", WON, { rulez: "connect4" }, /no option rulez/],
    ["an unknown game", WON, { rules: "chess" }, /not "chess"/],
    ["half a row", WON, { rules: { rows: 2.5 } }, /rows is a whole number/],
    ["a vast board", WON, { rules: { rows: 5000, cols: 5000, k: 5 } }, /4096/],
    ["two marks", WON, { cells: [0, 1] }, /three values/],
  ])("%s is refused, and the module goes on", (_, board, options, message) => {
    const error = thrownBy(() => check(board as string, options as CheckOptions));
    expect(error).toBeInstanceOf(inarow.InputError);
    expect((error as InputError).message).toMatch(message);
    expect(check(WON).status).toBe("x_wins");
  });

  test("an error has a kind, a place and hints", () => {
    expect(thrownBy(() => check("XQ./.../..."))).toMatchObject({
      name: "InputError",
      kind: "mark",
      place: { row: 1, cell: 2 },
      hints: [{ name: "cells", value: null }],
    });
  });

  test("it costs no other record its verdict", () => {
    const names = (records: object[]): string[] => records.map((record) => record.constructor.name);
    expect(names(checkAll([WON, [NaN], "?", WON]))).toEqual([
      "Object",
      "InputError",
      "InputError",
      "Object",
    ]);
    expect(names(replayAll("b2 a1\nwhat?\nc3"))).toEqual(["Object", "InputError", "Object"]);
    expect(() => checkAll([WON], { order: "up" as "rows" })).toThrow(inarow.InputError);
  });

  test("a note's hint works when it is followed, and by default a note warns", () => {
    const board = "X....../......./......./......./......./.......";
    const notes: Problem[] = [];
    expect(check(board, { onNote: (note) => notes.push(note) }).legal).toBe(false);
    const { name = "", value } = notes[0]?.hints[0] ?? {};
    expect(check(board, { [name]: value }).legal).toBe(true);

    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    check(board);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining('order: "rows-up"'));
    warn.mockRestore();
  });
});

describe("formats", () => {
  const SGF = "(;PB[ana]PW[kim]RE[B+R];B[hh];W[ii])";

  test("a file may be gzipped, or in another encoding", () => {
    expect(formats.checkFile(gzipSync(WON), { name: "a.gz" })).toMatchObject([
      { source: "a.gz", board: WON },
    ]);
    expect(formats.checkFile(Buffer.from(`\ufeff${WON}`, "utf16le"))).toMatchObject([
      { board: WON },
    ]);
    const latin = Buffer.from("(;CA[ISO-8859-1]PB[José];B[hh])", "latin1");
    expect(formats.replayFile(latin)).toMatchObject([{ players: { x: "José" } }]);
    expect(formats.checkFile(gzipSync(WON).subarray(0, 15))[0]).toBeInstanceOf(inarow.InputError);
  });

  test("a PSQ file's name gives its result", () => {
    const psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\nA.zip\nB.zip\n-1\n1,Freestyle15\n";
    expect(formats.replayFile(psq, { name: "3_1_2_1.psq", onNote: () => {} })).toMatchObject([
      { recorded: "x_wins", moves: 2 },
    ]);
  });

  test("the writers take a verdict that has been through JSON", () => {
    const verdict = JSON.parse(JSON.stringify(replay(SGF))) as GameVerdict;
    expect(replay(formats.toSgf(verdict))).toEqual(verdict);
    expect(inarow.Game.fromJSON(formats.toStoredGame(verdict)).history).toEqual(verdict.history);
    expect(formats.sentences(verdict)[1]).toBe(
      "Record: ana (X) against kim (O); a win for X by resignation.",
    );
    expect(formats.toSvg(check(WON))).toContain("X wins");
    expect(formats.toSvg(check(WON), { noAnswer: true })).not.toContain("X wins");
    expect(replay(formats.moveOrder(check(WON)) ?? []).board).toBe(WON);
    expect(() => formats.toSvg({ ...verdict, board: "?" })).toThrow(inarow.InputError);
  });

  test("the words for a verdict say why its claim is wrong", () => {
    const verdict = check({ board: WON, winner: "O" }, { claim: "winner" });
    expect(formats.sentences(verdict).join(" ")).toMatch(/claim.*wrong/i);
  });

  test("standings count the games, and tell of those left out", () => {
    const onNote = vi.fn();
    const [first] = formats.standings(replayAll([SGF, SGF, "(;B[hh])", "what?"]), { onNote });
    expect(first).toEqual({ player: "ana", games: 2, wins: 2, draws: 0, losses: 0, points: 2 });
    expect(onNote.mock.calls).toMatchObject([
      [{ message: expect.stringMatching(/^2 games are/) as string }],
    ]);
  });
});
