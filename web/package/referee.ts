// The referee's module, ready to call.

import { initSync } from "../generated/referee.js";
import module from "../generated/referee_module.js";

initSync({ module });

export * from "../generated/referee.js";
