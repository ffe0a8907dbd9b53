// The referee's module, ready to call.

import { initSync } from "../generated/referee.js";
import packed from "../generated/referee_packed.js";
import { unpack } from "./unpack.js";

initSync({ module: unpack(packed) });

export * from "../generated/referee.js";
