// The parts of the package, which a worker loads only when a task needs them.

import { NotLoaded } from "./problems.js";

function fail(): never {
  throw new NotLoaded();
}

export const loadReferee = (): Promise<typeof import("../package/index.js")> =>
  import("../package/index.js").catch(fail);
export const loadFormats = (): Promise<typeof import("../package/formats.js")> =>
  import("../package/formats.js").catch(fail);
export const loadSolver = (): Promise<typeof import("../package/solve.js")> =>
  import("../package/solve.js").catch(fail);
