// The library's own types are its source, which does not pass this project's checks.
export function compress(data: Uint8Array, level: number): Uint8Array;
