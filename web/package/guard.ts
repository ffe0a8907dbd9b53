// A stack overflow in the caller's recursion may strike anywhere inside a module, and leave its memory
// half changed. No handler can be trusted to run then, so a call is marked when it begins, and a module
// whose last call never ended is started afresh.

import { revived, type Move } from "./errors.js";

export class Guard {
  private isInside = false;

  constructor(private readonly restart: () => void) {}

  /** Calls the module, and throws its failure as a typed error. `work` must not come back here. */
  call<T>(work: () => T, move: Move = "the move"): T {
    if (this.isInside) this.restart();
    this.isInside = true;
    try {
      const result = work();
      this.isInside = false;
      return result;
    } catch (thrown) {
      if (typeof thrown !== "string") throw thrown;
      this.isInside = false;
      throw revived(thrown, move);
    }
  }

  /** The same, for a call that gives JSON. */
  parse<T>(work: () => string): T {
    return JSON.parse(this.call(work)) as T;
  }
}
