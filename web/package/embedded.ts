// A module travels inside its script, deflated, so that a plain `import` needs no plug-in and no `await`.

import { inflateSync } from "fflate";

export function unpack(packed: string): Uint8Array {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return inflateSync(bytes);
}
