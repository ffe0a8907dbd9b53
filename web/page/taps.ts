// The second half of a double click or tap makes no second move, and presses nothing that has just appeared.

/** Two taps on one cell that are closer than this are a bounce, and further apart are meant. */
const BOUNCE_MS = 200;
/** Nobody aims at something new in less time than this. */
const REACTION_MS = 400;
const SAME_SPOT_PX = 24;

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
