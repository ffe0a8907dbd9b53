// WebAssembly's memory has no garbage collector, and finalizers do not run during a synchronous loop. So
// the module holds a fixed number of games, and a game that has lost its slot is loaded into the next.

const LARGE_CELLS = 2 ** 14;
const SMALL_SLOTS = 1024;
const LARGE_SLOTS = 4;

/** It is never leased. */
export const SPARE_SLOT = SMALL_SLOTS + LARGE_SLOTS;

/** For each slot, the ticket of its present holder. */
const tickets = new Float64Array(SMALL_SLOTS + LARGE_SLOTS);
let smallLeases = 0;
let largeLeases = 0;

export interface Lease {
  readonly slot: number;
  readonly ticket: number;
}

export const NO_LEASE: Lease = { slot: 0, ticket: -1 };

/** Takes the slot that was given out longest ago. */
export function lease(cells: number): Lease {
  const slot =
    cells > LARGE_CELLS ? SMALL_SLOTS + (largeLeases++ % LARGE_SLOTS) : smallLeases++ % SMALL_SLOTS;
  const ticket = smallLeases + largeLeases;
  tickets[slot] = ticket;
  return { slot, ticket };
}

export function isHeld({ slot, ticket }: Lease): boolean {
  return tickets[slot] === ticket;
}

/** Makes every game load itself again. */
export function endLeases(): void {
  tickets.fill(0);
}
