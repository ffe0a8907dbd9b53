export { IllegalMoveError, InputError } from "./errors.js";
export { Game, type ForbiddenPoint, type Setup } from "./game.js";
export { winningLine, type LineOptions, type WinningLine } from "./line.js";
export { cellName } from "./names.js";
export { check, checkAll, replay, replayAll } from "./reading.js";
export type * from "./types.js";
export { winner } from "./winner.js";
