// Five kinds of fault that a page like this can have. Each browser runs these tests.

import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { inarow, solver } from "./built.js";
import {
  cell,
  choose,
  DESKTOP,
  drop,
  goTo,
  hasAddress,
  isInView,
  label,
  marks,
  paste,
  PHONE,
  press,
  saved,
  says,
  showsWithBoard,
  site,
  visit,
} from "./visit.js";

const psq = (moves: string, end = "A.zip\nB.zip\n-1\n"): string =>
  `Piskvorky 15x15, 11:11, 0\n${moves.replaceAll(" ", ",0\n")},0\n${end}`;
const SHORT = psq("8,8 9,9");
/** X's last move is a double three. */
const FOUL = psq("6,8 1,15 7,8 1,13 8,7 1,11 8,6 1,9 8,8");
const TWENTY = Array.from({ length: 20 }, (_, at): [string, string] => [`${at + 1}.psq`, SHORT]);
const FIVE_IN_13 = ["XXXXX", "OOOO.", ...new Array<string>(11).fill("")]
  .map((row) => row.padEnd(13, "."))
  .join("\n");
const SLOW_TO_SOLVE = [
  "d1 d2 d3 d4 d5 g1 c1 b1 b2 f1",
  "d1 d2 d3 d4 d5 b1 b2 f1 f2 f3",
  "d1 d2 d3 d4 d5 f1 f2 f3 f4 a1",
  "d1 d2 d3 d4 d5 g1 c1 b1 b2 b3",
];
/** X wins the three boards on the falling diagonal. */
const ULTIMATE =
  "XXX....../OO......./........./...XXX.../...OO..../........./......XXX/......OO./.........";

async function lacks(page: Page, words: string | RegExp): Promise<void> {
  expect(await page.locator("main").innerText()).not.toMatch(words);
}

/** Taps the middle of an element twice, so many milliseconds apart by the events' own clock. */
function tapTwice(page: Page, selector: string, gap: number): Promise<void> {
  return page.locator(selector).evaluate(async (first, gap) => {
    const { x, y, width, height } = first.getBoundingClientRect();
    const [clientX, clientY] = [x + width / 2, y + height / 2];
    const start = performance.now();
    for (const delay of [0, gap]) {
      const target = document.elementFromPoint(clientX, clientY);
      target?.dispatchEvent(
        new PointerEvent("pointerdown", { pointerType: "touch", bubbles: true }),
      );
      const click = new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true });
      target?.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: start + delay }));
      await new Promise((done) => setTimeout(done, gap));
    }
  }, gap);
}

function untruths(): void {
  test("a square that names no game asks how many in a row, and no guess enters the link", async () => {
    const page = await visit("#check");
    await paste(page, FIVE_IN_13);
    await says(page, "How many in a row?");
    await press(page, "5 in a row");
    await says(page, "X wins on the top row");
    await paste(page, "");
    await press(page, "Clear the setting In a row");
    await paste(page, `${"X".padEnd(169, ".")}\n${"XO".padEnd(169, ".")}`);
    await says(page, /How many in a row.*2 boards/s);
    await hasAddress(page, /^#check\?board=X/);
  });

  test("a rule that a record does not name is shown as assumed, and can be chosen after a reload", async () => {
    const page = await visit("#replay");
    await drop(page, [
      ["a.psq", FOUL],
      ["b.psq", SHORT],
    ]);
    await says(page, /freestyle is assumed.*only assumed in 2 games/s);
    await hasAddress(page, /B%5Bhh/);
    const shared = await visit(new URL(page.url()).hash);
    await choose(shared, "Game", "renju");
    await says(shared, "O wins by X's forbidden move");
    await page.getByRole("button", { name: "Renju", exact: true }).click();
    await says(page, "O wins by X's forbidden move");
  });

  test("a setting that a record overrules says so", async () => {
    const page = await visit("#replay?game=renju&moves=(;SZ[15]RU[freestyle];B[hh])");
    await says(page, "Game: Renju (not used");
  });

  test.each(SLOW_TO_SOLVE)(
    "the best level keeps its win after %s, on a processor six times slower",
    async (moves) => {
      // A worker is not throttled with its page, so its clock runs fast instead.
      const fast =
        "{ const now = performance.now.bind(performance); performance.now = () => 6 * now(); }";
      const page = await visit("#check");
      site.edit = (name, text) => (name.startsWith("worker") ? `${fast}${text}` : text);
      await page.goto(`${site.url}#play?game=connect4&opponent=perfect&side=o&moves=${moves}`);
      await says(page, "O (you) to move");
      const played = new URLSearchParams(new URL(page.url()).hash).get("moves") ?? "";
      const after = inarow.replay(played, { rules: "connect4" });
      expect(solver.solve(after, { weak: true, time: Infinity }).value).toBe("x_wins");
    },
  );

  test("the best level takes longer than its time, and says so, where it would have to guess", async () => {
    const page = await visit("#check");
    const fast =
      "{ const now = performance.now.bind(performance); performance.now = () => 1e4 * now(); }";
    site.edit = (name, text) => (name.startsWith("worker") ? `${fast}${text}` : text);
    await page.goto(`${site.url}#play?rows=6&cols=6&k=4&gravity=1&opponent=perfect&moves=c1`);
    await says(page, "thinking for longer");
  });

  test("a search is dropped with its game", async () => {
    const page = await visit("#replay");
    // Lists of cells, and answers that hold one, come late.
    const late = `{ const post = postMessage; self.postMessage = (it) =>
      setTimeout(() => post(it), Array.isArray(it.result) || it.result?.analysis ? 1000 : 0); }`;
    site.edit = (name, text) => (name.startsWith("worker") ? `${late}${text}` : text);
    await drop(page, [
      ["a.sgf", "(;SZ[3]XK[3];B[bb];W[ba];B[aa];W[cc];B[ac];W[ab];B[ca])"],
      ["b.psq", SHORT],
    ]);
    await press(page, "Go to the decisive move");
    await press(page, "Show the winning line");
    await press(page, /^2\./);
    await says(page, /Review:.*Review for longer|Review:.*Search longer/s);
    expect(await marks(page)).toBe("h8 X, i7 O");
    await lacks(page, "ariation,");
  });

  test("the headline and the answer have one mover", async () => {
    const page = await visit("#check?board=XX./.../...");
    await press(page, "O moves");
    await says(page, "O to move");
    await press(page, "Only O");
    await cell(page, "b3").click();
    await says(page, "X to move");
    await press(page, "Who will win?");
    await says(page, /X to move\.\s+X wins in 3 moves/);
    const named = await visit("#check?turn=o&solve=3&board=XO./.../...");
    await says(named, /O to move\.\s+It is a draw with perfect play; O holds/);
  });

  test.each([SHORT.slice(0, 34), SHORT.slice(0, 26)])(
    "a file that is cut off is named",
    async (text) => {
      const page = await visit("#replay");
      await drop(page, [["cut.psq", text]]);
      await says(page, /cut\.psq: .*(cut off|not a move)/);
    },
  );

  test("a full column is the same fault after a trip through SGF", async () => {
    const page = await visit("#replay?game=connect4&moves=4444444");
    await says(page, "the column is full");
    await hasAddress(page, /4444444/);
    await drop(page, [["a.sgf", await saved(page, "Save SGF")]]);
    await hasAddress(page, /XG/);
    await says(page, "the column is full");
  });

  test("six rows, seven columns and four in a row have gravity, unless an earlier link's marks float", async () => {
    const page = await visit("#play?rows=6&cols=7&k=4");
    await cell(page, "d6").click();
    await expect.poll(() => marks(page)).toBe("d1 X");
    await page.goto(`${site.url}#play?rows=6&cols=7&k=4&moves=d4+e5`);
    await expect.poll(() => marks(page)).toBe("e5 O, d4 X");
  });
}

function losses(): void {
  test("a pasted board outlasts a tap and a change of setting", async () => {
    const page = await visit("#check");
    await paste(page, "X.../..../..../....");
    await cell(page, "d1").click();
    await page.getByLabel("Misère").check();
    await says(page, "misère");
    expect(await marks(page)).toBe("a4 X, d1 O");
  });

  test("every screen's work outlasts a reload and the Back button", async () => {
    const page = await visit("#play");
    await cell(page, "b2").click();
    await goTo(page, "Replay");
    await drop(page, TWENTY);
    await says(page, "20 games");
    await goTo(page, "Play");
    await cell(page, "a1").click();
    await goTo(page, "Replay");
    await press(page, /^7\./);
    await goTo(page, "Check");
    await says(page, "Tap a board out");
    await page.reload();
    await says(page, "Tap a board out");
    for (const words of ["20 games", "Move 2 was a1", "20 games", "Move 2 was a1"]) {
      await page.evaluate(() => history.back());
      await says(page, words);
    }
  });

  test("a double tap on Place presses nothing beneath it", async () => {
    const page = await visit("#play?game=gomoku&moves=a1+b2", PHONE);
    await tapTwice(page, '[aria-label^="h8,"]', 50);
    await tapTwice(page, "button:has-text('Place on')", 100);
    await says(page, "Move 3 was h8");
    await hasAddress(page, "#play?game=gomoku&moves=a1+b2+h8");
  });

  test("a double click drops one disc, and two meant taps drop two", async () => {
    const page = await visit("#play?game=connect4");
    await cell(page, "a6").dblclick();
    await tapTwice(page, '[aria-label^="d6,"]', 300);
    await tapTwice(page, '[aria-label^="g6,"]', 80);
    await hasAddress(page, "#play?game=connect4&moves=a1+d1+d2+g1");
  });

  test("a refusal hides neither the result nor the mover", async () => {
    const page = await visit("#play?moves=a1+b1+a2+b2");
    await cell(page, "a1").click();
    await says(page, /X to move.*already taken/s);
    await cell(page, "a3").click();
    await cell(page, "c3").click();
    await says(page, "X wins on the left column");
    await lacks(page, "refused");
  });

  test("Hint works again after a search has failed", async () => {
    const page = await visit("#play?moves=b2+b3");
    site.edit = (name, text) => (name.startsWith("solve") ? null : text);
    await press(page, "Hint");
    await says(page, "check your connection");
    site.edit = (_, text) => text;
    await press(page, "Hint");
    await says(page, "X wins in 3 moves");
  });
}

function hiddenAnswers(): void {
  describe.each([
    ["desktop", DESKTOP],
    ["phone", PHONE],
  ])("on a %s", (_, device) => {
    test("the board is in view with each answer", async () => {
      const page = await visit("#check", device);
      await paste(page, "XO./.../...");
      await showsWithBoard(page, "X to move");
      await press(page, "Who will win?");
      await showsWithBoard(page, "X wins in 3 moves, starting");
      await press(page, "Show the winning line");
      await showsWithBoard(page, "Variation, move 1 of 5");
      await goTo(page, "Replay");
      await drop(page, [
        ["a.psq", SHORT],
        ["b.sgf", "(;RU[renju];B[fh];W[ao];B[gh];W[am];B[hg];W[ak];B[hf];W[ai];B[hh])"],
      ]);
      await press(page, /^2\./);
      await showsWithBoard(page, "renju forbids X the double three");
      await page.goto(`${site.url}#play?game=gomoku&opponent=perfect&moves=h8`);
      await showsWithBoard(page, /The solver is thinking|Move 2 was/);
    });
  });

  test("the standings are in view on a desktop", async () => {
    const page = await visit("#replay");
    const moves = Array.from(
      { length: 90 },
      (_, at) => `${1 + (at % 15)},${1 + 2 * Math.floor(at / 15)}`,
    );
    await drop(
      page,
      TWENTY.map(([name]) => [name, psq(moves.join(" "))]),
    );
    await says(page, "Review:");
    expect(await isInView(page.getByRole("table"))).toBe(true);
  });

  test("the box keeps still while moves are typed", async () => {
    const page = await visit("#replay", PHONE);
    const box = page.locator("textarea");
    await box.fill("b2");
    await says(page, "O to move");
    await box.click();
    const before = await box.boundingBox();
    await box.fill("b2 a");
    await says(page, "is not a move");
    expect(await box.boundingBox()).toEqual(before);
  });

  test("the aim covers no button, can be cancelled, and ends with its game", async () => {
    const page = await visit("#play?game=gomoku", PHONE);
    for (const way of ["Stop aiming", "New game"]) {
      await tapTwice(page, '[aria-label^="h8,"]', 50);
      await says(page, "Place on h8");
      await press(page, way);
      await expect.poll(() => page.getByText("Place on").count()).toBe(0);
    }
  });
}

function unshown(): void {
  test("a proven win on Check is stepped through and tried against another defence, and SVG has the answer", async () => {
    const page = await visit("#check?solve=3&board=XO./.../...");
    await says(page, "X wins in 3 moves");
    expect(await saved(page, "Save SVG")).toContain("X wins in 3 moves");
    await press(page, "Show the winning line");
    await press(page, "Go to the end");
    await says(page, /move 5 of 5.*X wins on/s);
    await press(page, "Leave the variation");
    await cell(page, "a2").click();
    await says(page, "move 2 of 2: O plays a1");
    await cell(page, "b2").click();
    await says(page, "move 4 of 4: O plays");
    await hasAddress(page, /variations=.*a2\+a1\+b2/);
    await page.reload();
    await says(page, /move 4 of 4.*X wins in 1 move/s);
  });

  test("ultimate's line of boards is drawn and named, and misère's line is a loss", async () => {
    const page = await visit(`#check?game=ultimate&board=${ULTIMATE}`);
    await says(page, "the top left, centre and bottom right boards");
    expect(await page.locator(".line-of-boards").count()).toBe(1);
    await page.goto(`${site.url}#play?misere=1&moves=a1+b1+a2+b2+a3`);
    await says(page, /O wins, because X has a line.*The red line loses/s);
  });

  test("4×4×4 is large on a desktop, and its last move is filled in", async () => {
    const page = await visit("#play?game=qubic&moves=1a1");
    expect((await cell(page, "1a1").boundingBox())?.width).toBeGreaterThan(45);
    expect(await page.locator(".last").evaluate((it) => getComputedStyle(it).fill)).not.toBe(
      "none",
    );
  });

  test("gomoku's labels are not round, a refused stone has its colour and its place in the list, and stones have numbers", async () => {
    const page = await visit("#replay?game=renju&moves=f8+a1+g8+a3+h9+a5+h10+a7+h8");
    await says(page, /A red cross is a point.*9 h8 refused/s);
    expect(await page.locator(".refused.x .body").count()).toBe(1);
    await page.getByLabel("Number the moves").check();
    await expect.poll(() => label(page, "h9")).toContain("move 5");
    expect(await page.locator(".numbered text").count()).toBe(8);
    await press(page, "Previous move");
    await press(page, "Who will win?");
    await page.locator(".label rect").first().waitFor();
    expect(await page.locator(".label circle").count()).toBe(0);
  });

  test("taps set up the colours in turn, or the one that is chosen", async () => {
    const page = await visit("#check?game=gomoku");
    for (const name of ["h8", "i8", "j8"]) await cell(page, name).click();
    await press(page, "Only O");
    for (const name of ["a1", "b1"]) await cell(page, name).click();
    await expect.poll(() => marks(page)).toBe("h8 X, i8 O, j8 X, a1 O, b1 O");
  });

  test("yellow boards and the dagger are explained", async () => {
    const page = await visit("#play?game=ultimate&moves=e5");
    await says(page, "must be in a yellow board");
    await page.goto(`${site.url}#replay?game=gomoku&moves=h8+h9+i8+g8+i9+a1+i10+i11+i7`);
    await says(page, "† is the move");
  });
}

function deadEnds(): void {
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

function offline(): void {
  test("after one visit a game is played and reviewed with no network; and a new release waits to be asked for", async () => {
    const page = await visit("#play?opponent=perfect&moves=a2+b2+c2+a3", DESKTOP, true);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    site.edit = () => null;
    await page.reload();
    await cell(page, "b3").click();
    await says(page, "The solver wins");
    await press(page, "Review this game");
    await says(page, "lost the game");

    site.edit = (name, text) =>
      name === "sw.js"
        ? text.replace(/(url:"index.html",revision:")/, "$1new")
        : text.replace("<body>", "<body class=new>");
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await page.getByText("Load the new release").waitFor();
    expect(await page.locator("body.new").count()).toBe(0);
    await press(page, "Load the new release");
    await page.locator("body.new").waitFor();
    await says(page, "lost the game");
  });
}

export function testFaults(): void {
  describe("it says nothing untrue", untruths);
  describe("it loses no work", losses);
  describe("the answer is in sight", hiddenAnswers);
  describe("the board shows it", unshown);
  describe("there is no dead end", deadEnds);
  describe("offline", offline);
}
