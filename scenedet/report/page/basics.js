// Small tools for the DOM and for sorted lists. The page's scripts are joined into one module.

const $ = (selector, within = document) => within.querySelector(selector);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const range = (first, stop) => Array.from({ length: stop - first }, (_, at) => first + at);
const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** Strings among the children become text, never markup. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const fromTemplate = (id) => $(id).content.firstElementChild.cloneNode(true);

function labelButton(button, label) {
  button.title = button.ariaLabel = label;
}

/** Make `parent` hold one child for each key, in order, leaving in place those that it has. */
function keepChildren(parent, keys, make) {
  const wanted = new Set(keys);
  for (const child of [...parent.children]) if (!wanted.has(child.key)) child.remove();
  let next = parent.firstElementChild;
  for (const key of keys) {
    if (next?.key === key) next = next.nextElementSibling;
    else parent.insertBefore(Object.assign(make(key), { key }), next);
  }
  return [...parent.children];
}

/** A function that runs `work` before the next paint, once however often it is called. */
function beforePaint(work) {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      work();
    });
  };
}

const events = new EventTarget();
const emit = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
function on(types, listener) {
  for (const type of types.split(" ")) events.addEventListener(type, (e) => listener(e.detail));
}

/** How many leading items pass a test that, along the list, turns from true to false once. */
function countWhile(items, passes) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

const HAIR = 1e-5; // Seconds are stored to six decimals.
const countBefore = (times, time) => countWhile(times, (other) => other < time - HAIR);
const countUpTo = (times, time) => countWhile(times, (other) => other <= time + HAIR);

/** The last of the times before `time` for a step of -1, the first after it for +1. */
const neighbour = (times, time, step) =>
  times[step < 0 ? countBefore(times, time) - 1 : countUpTo(times, time)];

function nearestIndex(times, time) {
  const after = Math.min(countBefore(times, time), times.length - 1);
  return after > 0 && time - times[after - 1] < times[after] - time ? after - 1 : after;
}

const BUSY_MILLISECONDS = 2500;

/** A function that tells whether a person is reading or aiming in a panel, which then holds still. */
function watchForUse(panel) {
  let usedAt = -Infinity;
  for (const type of ["wheel", "pointermove", "touchmove"]) {
    panel.addEventListener(type, () => (usedAt = performance.now()), { passive: true });
  }
  panel.addEventListener("click", () => (usedAt = -Infinity));
  return () => performance.now() - usedAt < BUSY_MILLISECONDS;
}

function say(text) {
  $("#message").textContent = $("#message").title = text;
}
