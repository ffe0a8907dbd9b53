// A link is a stored form, which must open in every later release: add to it, but never change it.

export const USES = ["check", "replay", "play"] as const;
export type Use = (typeof USES)[number];

const FIELDS = [
  "game",
  "rows",
  "cols",
  "layers",
  "k",
  "gravity",
  "misere",
  "rule",
  "first",
  "turn",
  "next-board",
  "cells",
  "order",
  "columns",
  "base",
  "skip-i",
  "opponent",
  "side",
  "at",
  "solve",
  "review",
  "step",
  "line",
  "variation",
  "variations",
  "numbers",
  "replies",
  "puzzle",
  "start",
  "board",
  "moves",
] as const;
export type Field = (typeof FIELDS)[number];
export type Fields = Partial<Record<Field, string>>;

export interface Link {
  use: Use;
  fields: Fields;
}

/** Reads `#use?name=value&…`. What it does not know, it leaves out. */
export function parseLink(hash: string): Link {
  const [, name, query] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const given = new URLSearchParams(query);
  const fields: Fields = {};
  for (const field of FIELDS) {
    const value = given.get(field);
    if (value) fields[field] = value;
  }
  return { use: USES.find((use) => use === name) ?? "check", fields };
}

export function formatLink({ use, fields }: Link): string {
  const pairs = FIELDS.flatMap((field) => (fields[field] ? [[field, fields[field]]] : []));
  const query = new URLSearchParams(pairs)
    .toString()
    .replaceAll("%2F", "/")
    // Mail and chat programs take a last full stop for the sentence's.
    .replace(/\.$/, "%2E");
  return query ? `#${use}?${query}` : `#${use}`;
}
