// Every refusal has a way on.

import { expect, test } from "vitest";
import { choose, drop, lacks, marks, press, says, site, visit } from "../visit.js";
import { psq, SHORT } from "./records.js";

export function deadEnds(): void {
  test("a board of another game, or begun by O, has a button; and misère is offered only where it can be", async () => {
    const page = await visit("#check?board=O../.../...");
    await press(page, "Let O begin");
    await says(page, "X to move");
    await choose(page, "Game", "connect4");
    await says(page, "Start an empty board");
    await press(page, "Read it as Tic-tac-toe");
    await expect.poll(() => marks(page)).toBe("a3 O");
    await choose(page, "Game", "renju");
    await expect.poll(() => page.getByLabel("Misère").count()).toBe(0);
  });

  test.each(["", "game=renju&"])(
    "with %j, digits are offered as the games that they can be",
    async (left) => {
      const page = await visit(`#replay?${left}moves=445355346647326326`);
      await says(page, "Read it as Connect Four");
      await lacks(page, "Read it as Tic-tac-toe");
      await press(page, "Read it as Connect Four");
      await says(page, "O wins");
    },
  );

  test("a picture and a folder are refused in plain words", async () => {
    const page = await visit("#check");
    site.edit = (name, text) =>
      name.startsWith("worker")
        ? `{ const read = File.prototype.arrayBuffer; File.prototype.arrayBuffer = function () {
            return this.size ? read.call(this) : Promise.reject(new DOMException("raw", "NotFoundError")); }; }${text}`
        : text;
    await page.reload();
    await says(page, "to move");
    await drop(page, [["a.png", [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 88, 10, 79, 10]]]);
    await says(page, "a.png: This is a picture");
    await drop(page, [["games", ""]]);
    await says(page, "if it is a folder");
  });

  test("the words agree with their numbers", async () => {
    const page = await visit("#play?opponent=easy&moves=a1+b1+a2+b2+a3");
    await says(page, "You win, as X.");
    await drop(page, [
      ["a.psq", psq("8,8", "A.zip\nB.zip\n15\n")],
      ["b.psq", SHORT],
    ]);
    await says(page, "1 game is left out");
    await page.goto(`${site.url}#check?board=X`);
    await says(page, "A row of 1 cell is");
  });
}
