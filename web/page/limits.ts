// What the page takes on, so that it always stays quick.

/** It is also the most that SGF can hold, so every game that is drawn can be saved and linked. */
export const MOST_SIDE = 52;
export const MOST_CHARACTERS = 200_000;
export const MOST_RECORDS = 20_000;
export const MOST_FILE_BYTES = 64 * 2 ** 20;
/** Longer text goes into the address as the one position that is shown. */
export const MOST_LINKED_CHARACTERS = 2000;
