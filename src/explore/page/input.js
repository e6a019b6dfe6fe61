// What a press or a key is meant for.

/** A pointer that moves less than this many pixels has not been dragged. */
const TAP_SLACK = 8;
const DOUBLE_CLICK_MS = 500;

/** The number in the nearest `data-NAME` attribute at or above an element.
 * @type {(target: EventTarget | null, name: string) => number | undefined} */
function picked(target, name) {
  const holder = target instanceof Element ? target.closest(`[data-${name}]`) : null;
  return holder ? Number(holder.getAttribute(`data-${name}`)) : undefined;
}

/** @type {(a: MouseEvent, b: MouseEvent) => boolean} */
const isNear = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < TAP_SLACK;

/**
 * Tells taps from drags on a drawing that changes under the pointer. A tap is on what was there when it
 * began, though that may be gone when it ends; the second half of a double click is nothing, as it would
 * land on whatever has slid there; and so is a touch that the browser takes for a scroll.
 * @param {HTMLElement | SVGElement} area
 * @param {(press: PointerEvent) => void} onTap
 * @param {(now: PointerEvent, before: PointerEvent) => void} [onDrag]
 */
function onGesture(area, onTap, onDrag) {
  /** @type {{press: PointerEvent, last: PointerEvent} | undefined} */
  let held;
  /** @type {PointerEvent | undefined} */
  let tap;
  area.onpointerdown = (press) => {
    held = press.isPrimary && press.button === 0 ? { press, last: press } : undefined;
    // Text may be selected, and a drawing must go on hearing of a touch on a part that it has removed.
    if (held && (onDrag || press.target instanceof SVGElement)) area.setPointerCapture(press.pointerId);
  };
  area.onpointermove = (event) => {
    if (!held || !event.buttons || (held.last === held.press && isNear(event, held.press))) return;
    onDrag?.(event, held.last);
    held.last = event;
  };
  area.onpointercancel = () => (held = undefined);
  area.onpointerup = (event) => {
    const press = held && held.last === held.press && held.press;
    held = undefined;
    if (!press) return;
    const isSecond = tap && press.timeStamp - tap.timeStamp < DOUBLE_CLICK_MS && isNear(press, tap);
    tap = isSecond ? undefined : event;
    if (!isSecond) onTap(press);
  };
}

/** Calls `pick` with the `data-entry` of what is tapped in an area, or pressed there by the keyboard.
 * @type {(area: HTMLElement, pick: (entry: number) => void) => void} */
function onEntry(area, pick) {
  /** @type {(event: Event) => void} */
  const follow = ({ target }) => {
    const entry = picked(target, "entry");
    if (entry !== undefined) pick(entry);
  };
  onGesture(area, follow);
  area.onclick = (event) => void (event.detail === 0 && follow(event));
}

/** The key's name among the commands, unless the browser or the focused control has a use for it.
 * @param {KeyboardEvent} event */
function keyOf({ key, target, ctrlKey, metaKey, altKey, shiftKey }) {
  // Many keyboards type brackets with AltGr, which arrives as Ctrl and Alt, or with Option.
  const isTyped = altKey && /^[^\p{L}\d ]$/u.test(key);
  if (metaKey || ((ctrlKey || altKey) && !isTyped) || document.querySelector("dialog[open]"))
    return undefined;
  /** @type {[RegExp, string][]} */
  const uses = [
    [/^ $/, "button, [type=checkbox]"],
    [/^(Arrow|Home|End)/, "[type=range]"],
    [/^(Arrow|Home|End|Page)/, "pre:focus-visible"],
  ];
  if (uses.some(([keys, users]) => keys.test(key) && target instanceof Element && target.matches(users)))
    return undefined;
  return key.length === 1 ? key.toLowerCase() : (shiftKey ? "Shift+" : "") + key;
}
