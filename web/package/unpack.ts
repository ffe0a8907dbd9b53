// A module is held in its script, so that it needs no fetch, no `await` and no bundler's help. It is
// packed with LZMA, which makes the download a fifth smaller than gzip can. This follows the LZMA
// specification, for build.js's own output alone: the decoders on npm are many times larger and slower.

/** Where each group of probabilities begins. */
const IS_MATCH = 0;
const IS_REPEAT = 192;
const IS_OLDER = 204;
const IS_LONG = 240;
const SLOTS = 432;
const FOOTERS = 688;
const ALIGNMENT = 803;
const LENGTHS = 819;
const REPEAT_LENGTHS = 1333;
const LITERALS = 1847;

/** The bytes of a `.lzma` file in Base64 that states its length, and has the usual lc 3, lp 0 and pb 2. */
export function unpack(base64: string): Uint8Array {
  const input = atob(base64);
  let read = 5;
  const byte = (): number => input.charCodeAt(read++);
  const out = new Uint8Array(byte() | (byte() << 8) | (byte() << 16) | (byte() << 24));
  const odds = new Uint16Array(LITERALS + 8 * 0x300).fill(1024);
  read = 14;
  // Unsigned, in an array so that they stay machine words.
  const coder = Uint32Array.of(
    0xffffffff,
    (byte() << 24) | (byte() << 16) | (byte() << 8) | byte(),
  );

  /** Decodes which side of `bound` the code is on. */
  function split(bound: number, rest: number): number {
    const code = coder[1] as number;
    const side = code < bound ? 0 : 1;
    const range = side ? rest : bound;
    const left = side ? code - bound : code;
    coder[0] = range < 2 ** 24 ? range << 8 : range;
    coder[1] = range < 2 ** 24 ? (left << 8) | byte() : left;
    return side;
  }

  function bit(index: number): number {
    const odd = odds[index] as number;
    const range = coder[0] as number;
    const bound = (range >>> 11) * odd;
    const value = split(bound, range - bound);
    odds[index] = value ? odd - (odd >> 5) : odd + ((2048 - odd) >> 5);
    return value;
  }

  function highBitFirst(base: number, count: number): number {
    let node = 1;
    for (let index = 0; index < count; index++) node = 2 * node + bit(base + node);
    return node - (1 << count);
  }

  function lowBitFirst(base: number, count: number): number {
    const reversed = highBitFirst(base, count);
    let value = 0;
    for (let index = 0; index < count; index++) value = 2 * value + ((reversed >> index) & 1);
    return value;
  }

  function literal(base: number, expected: number | null): number {
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const guess = expected === null ? -1 : (expected >> shift) & 1;
      const value = bit(base + 0x100 * (guess + 1) + node);
      if (value !== guess) expected = null;
      node = 2 * node + value;
    }
    return node;
  }

  function length(base: number, phase: number): number {
    if (!bit(base)) return 2 + highBitFirst(base + 2 + 8 * phase, 3);
    if (!bit(base + 1)) return 10 + highBitFirst(base + 130 + 8 * phase, 3);
    return 18 + highBitFirst(base + 258, 8);
  }

  function distance(count: number): number {
    const slot = highBitFirst(SLOTS + 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return 1 + slot;
    const bits = (slot >> 1) - 1;
    let value = (2 | (slot & 1)) << bits;
    if (slot < 14) return 1 + value + lowBitFirst(FOOTERS + value - slot, bits);
    for (let shift = bits - 1; shift >= 4; shift--) {
      const half = (coder[0] as number) >>> 1;
      value += split(half, half) << shift;
    }
    return 1 + value + lowBitFirst(ALIGNMENT, 4);
  }

  /** The last four distances, the latest first. */
  const recent = [1, 1, 1, 1];
  for (let at = 0, state = 0; at < out.length;) {
    const context = 16 * state + (at & 3);
    if (!bit(IS_MATCH + context)) {
      const expected = state < 7 ? null : (out[at - (recent[0] as number)] as number);
      out[at] = literal(LITERALS + 0x300 * (at && (out[at - 1] as number) >> 5), expected);
      at++;
      state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
      continue;
    }
    let count = 1;
    if (bit(IS_REPEAT + state)) {
      let age = 0;
      while (age < 3 && bit(IS_OLDER + 12 * age + state)) age++;
      if (age > 0) recent.unshift(...recent.splice(age, 1));
      if (age > 0 || bit(IS_LONG + context)) count = length(REPEAT_LENGTHS, at & 3);
      state = state >= 7 ? 11 : count === 1 ? 9 : 8;
    } else {
      count = length(LENGTHS, at & 3);
      recent.pop();
      recent.unshift(distance(count));
      state = state < 7 ? 7 : 10;
    }
    const back = recent[0] as number;
    for (const end = at + count; at < end; at++) out[at] = out[at - back] as number;
  }
  return out;
}
