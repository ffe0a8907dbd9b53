// Each screen's work, what it replaced, and how they keep in step with the address and the browser's storage.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatLink, parseLink, USES, type Fields, type Link, type Use } from "./link.js";
import { holdsWork, stateOfLink, type States } from "./state.js";
import { store, type Work } from "./storage.js";

const MOST_KEPT = 20;
/** Safari refuses a page that changes its address very often, so a refused one is written again. */
const RETRY_MS = 500;
/** It marks the entries of the browser's history that the page has written. */
const OWN = "inarow";

interface Stack {
  now: States[Use];
  earlier: Work[];
}

export interface ScreenProps<U extends Use> {
  state: States[U];
  isShown: boolean;
  change: (changes: Partial<States[U]>) => void;
  /** Shows a new state on a screen, and keeps the one that it replaces. */
  open: <Target extends Use>(use: Target, state: States[Target]) => void;
  /** Returns to the state that was last replaced, if there is one. */
  bringBack?: () => void;
  setAddress: (fields: Fields) => void;
}

export interface Desk {
  shown: Use;
  show: (use: Use) => void;
  propsOf: <U extends Use>(use: U) => ScreenProps<U>;
}

let retry: ReturnType<typeof setTimeout> | undefined;

function writeAddress(address: string): void {
  clearTimeout(retry);
  try {
    history.replaceState(OWN, "", address);
  } catch {
    retry = setTimeout(() => writeAddress(address), RETRY_MS);
  }
}

function replaced({ now, earlier }: Stack, address: string, next: States[Use]): Stack {
  const kept = holdsWork(now) ? [...earlier, { state: now, address }] : earlier;
  return { now: next, earlier: kept.filter(({ state }) => state !== next).slice(-MOST_KEPT) };
}

/** The present work goes to the far end, so that each in turn comes round. */
function broughtBack({ now, earlier }: Stack, address: string): Stack {
  const kept = holdsWork(now) ? [{ state: now, address }] : [];
  return { now: earlier.at(-1)?.state ?? now, earlier: [...kept, ...earlier.slice(0, -1)] };
}

/** An address holds only one record of many, so the work that it was written for outranks it. */
function linked(stack: Stack, address: string, link: Link): Stack {
  const wanted = formatLink(link);
  if (wanted === address) return stack;
  const known = stack.earlier.findLast((work) => work.address === wanted);
  return replaced(stack, address, known?.state ?? stateOfLink(link));
}

function forEachUse<T>(make: (use: Use) => T): Record<Use, T> {
  return Object.fromEntries(USES.map((use) => [use, make(use)])) as Record<Use, T>;
}

export function useDesk(stored: Partial<Record<Use, Work>>): Desk {
  const [first] = useState(() => parseLink(location.hash));
  const [shown, setShown] = useState(first.use);
  const addresses = useRef(forEachUse((use) => stored[use]?.address ?? `#${use}`)).current;
  const [stacks, setStacks] = useState(() =>
    forEachUse((use): Stack => {
      const stack = { now: stored[use]?.state ?? stateOfLink({ use, fields: {} }), earlier: [] };
      return use === first.use && location.hash ? linked(stack, addresses[use], first) : stack;
    }),
  );
  const update = (use: Use, change: (stack: Stack) => Stack): void =>
    setStacks((old) => ({ ...old, [use]: change(old[use]) }));

  function show(use: Use): void {
    if (use !== shown) history.pushState(OWN, "", addresses[use]);
    setShown(use);
    scrollTo({ top: 0 });
  }

  // Before the page is painted, or a link that is followed in that instant would be missed.
  useLayoutEffect(() => {
    function follow(): void {
      const link = parseLink(location.hash);
      // The way back to another screen finds it as it is now, whatever its address was then.
      const isReturn = history.state === OWN && link.use !== shown;
      const address = addresses[link.use];
      if (!isReturn) update(link.use, (stack) => linked(stack, address, link));
      setShown(link.use);
    }
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, [shown]);

  function propsOf<U extends Use>(use: U): ScreenProps<U> {
    const { now, earlier } = stacks[use];
    const last = earlier.at(-1);
    const put = (target: Use, state: States[Use]): void =>
      update(target, (stack) => replaced(stack, addresses[target], state));
    return {
      state: now as States[U],
      isShown: use === shown,
      change: (changes) =>
        update(use, (stack) => ({ ...stack, now: { ...stack.now, ...changes } })),
      open(target, state) {
        put(target, state);
        if (target !== shown) show(target);
      },
      bringBack: last && (() => update(use, (stack) => broughtBack(stack, addresses[use]))),
      setAddress(fields) {
        addresses[use] = formatLink({ use, fields });
        if (use === shown) writeAddress(addresses[use]);
        store(use, { state: now, address: addresses[use] });
      },
    };
  }
  return { shown, show, propsOf };
}
