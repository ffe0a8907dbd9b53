// A click or a tap presses what it was aimed at, once.

/** Two taps on one cell that are closer than this are a bounce, and further apart are meant. */
const BOUNCE_MS = 200;
/** Nobody aims at something new in less time than this. */
const REACTION_MS = 400;
const SAME_SPOT_PX = 24;
/** A pointer that goes further than this while it is down has left its control on purpose. */
const STILL_PX = 8;

/** A search's result can arrive during a press, and push the control from under the pointer. */
export function followPresses(): void {
  let press: { control: Element | null; x: number; y: number } | undefined;

  function onDown({ target, clientX: x, clientY: y }: PointerEvent): void {
    press = { control: (target as Element).closest("a, button, label, summary"), x, y };
  }

  function onClick(event: MouseEvent): void {
    const { control, x = 0, y = 0 } = press ?? {};
    press = undefined;
    if (!control || event.detail === 0 || control.contains(event.target as Node)) return;
    if (Math.hypot(event.clientX - x, event.clientY - y) > STILL_PX) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (control.isConnected) control.dispatchEvent(new MouseEvent("click", event));
  }

  addEventListener("pointerdown", onDown, true);
  addEventListener("click", onClick, true);
}

/** The second half of a double click or tap makes no second move, and presses nothing that has just appeared. */
export function ignoreEchoes(): void {
  let last: { target: EventTarget | null; time: number; x: number; y: number } | undefined;
  let isTouch = false;

  function isEcho(event: MouseEvent, target: Element | null): boolean {
    if (!last || Math.hypot(event.clientX - last.x, event.clientY - last.y) > SAME_SPOT_PX) {
      return false;
    }
    const isCell = target?.role === "gridcell";
    if (isCell !== (target === last.target)) return false;
    const gap = event.timeStamp - last.time;
    if (isCell && gap < BOUNCE_MS) return true;
    return isTouch ? !isCell && gap < REACTION_MS : event.detail > 1;
  }

  function onClick(event: MouseEvent): void {
    const target = (event.target as Element).closest("button, [role=gridcell]");
    // A key has no detail.
    if (event.detail === 0 || !target) return;
    if (isEcho(event, target)) return event.stopPropagation();
    last = { target, time: event.timeStamp, x: event.clientX, y: event.clientY };
  }

  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  addEventListener("click", onClick, true);
}
