// The referee's module, ready to call.

import { __wbg_reset_state, initSync } from "../generated/referee.js";
import module from "../generated/referee_module.js";
import { Guard } from "./guard.js";
import { endLeases } from "./slots.js";

initSync({ module });

/** The options that the module holds for plain boards. */
export const held: { options?: string } = {};

export const guard = new Guard(() => {
  __wbg_reset_state();
  endLeases();
  held.options = undefined;
});

export * from "../generated/referee.js";
