// The mouse and fingers on the timeline: seek, drag a boundary, split, pan, zoom, and peek.

const [GRIP_PIXELS, DRAG_PIXELS, SNAP_PIXELS] = [6, 4, 12];
const FINGER_SCALE = 3;
const peek = $("#peek");
/** The x of each pointer that is down. Two of them pinch. */
const pointers = new Map();
let press = null;

const isFinger = (event) => event.pointerType === "touch";
const scaleOf = (event) => (isFinger(event) ? FINGER_SCALE : 1);
const isOnRuler = (event) => event.offsetY < lanes.ruler.bottom;
const pointerX = (event) =>
  clamp(event.clientX - canvas.getBoundingClientRect().left, 0, view.width);

const pointerTime = (event) => frameStart(timeOf(pointerX(event)));

/** The boundary under the pointer, unless it is too crowded to be taken on purpose. */
function gripped(event) {
  const x = pointerX(event);
  const index = nearestIndex(segmentStarts(), timeOf(x));
  const isNear = Math.abs(x - xOf(segments[index].start)) <= GRIP_PIXELS * scaleOf(event);
  if (!index || !isNear || isOnRuler(event)) return null;
  return xOf(segments[index].end) - xOf(segments[index - 1].start) > 5 * GRIP_PIXELS ? index : null;
}

function dragTarget(event, index) {
  const span = { start: segments[index - 1].start, end: segments[index].end };
  const reach = Math.max(SNAP_SECONDS, SNAP_PIXELS / pixelsPerSecond());
  const time = snapped(timeOf(pointerX(event)), span, event.shiftKey, reach);
  return isInside(time, span.start, span.end) ? time : ghost;
}

function showPeek(time) {
  const isDamaged = result.unreadable?.some(({ start, end }) => start <= time && time <= end);
  const index = segmentAt(time);
  showPicture($("img", peek), pictureAt(time, segments[index]));
  $("span", peek).textContent =
    `${clockTime(time, 1)} · ${isDamaged ? "unreadable" : segmentName(index)}`;
  peek.hidden = false;
  const [x, room] = [scroller.offsetLeft + xOf(time), $("#timeline").clientWidth];
  peek.style.left = `${clamp(x - peek.offsetWidth / 2, 0, room - peek.offsetWidth)}px`;
}

function endPress() {
  press = ghost = null;
  repaint();
}

/** A boundary that is being dragged stays where it was. */
function cancelPress() {
  if (ghost !== null) goToSegment(press.boundary);
  endPress();
}

const goToPress = (event) =>
  press.boundary ? goToSegment(press.boundary) : goToTime(pointerTime(event));

function pinch(event) {
  const measure = ([a, b] = pointers.values()) => [(a + b) / 2, Math.max(Math.abs(a - b), 20)];
  const [middle, spread] = measure();
  pointers.set(event.pointerId, pointerX(event));
  const [newMiddle, newSpread] = measure();
  setZoom((zoom * newSpread) / spread, middle);
  scrollTimeline(view.left + middle - newMiddle);
}

function drag(event) {
  const travelled = event.clientX - press.x;
  if (!press.hasMoved && Math.abs(travelled) < DRAG_PIXELS * scaleOf(event)) return;
  press.hasMoved = true;
  if (press.boundary) {
    select(press.boundary);
    ghost = dragTarget(event, press.boundary);
    if (ghost !== null) seek(ghost);
    repaint();
  } else if (press.pans) scrollTimeline(press.left - travelled);
  else goToTime(pointerTime(event));
}

canvas.onpointerdown = (event) => {
  if (event.button) return;
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pointerX(event));
  if (pointers.size > 1) return cancelPress();
  const pans = isFinger(event) && zoom > 1 && !isOnRuler(event);
  press = { x: event.clientX, left: view.left, boundary: gripped(event), pans };
  if (!isFinger(event)) goToPress(event); // A finger may be starting a pan or a pinch.
};

canvas.onpointermove = (event) => {
  peek.hidden = true;
  if (!pointers.has(event.pointerId)) {
    canvas.style.cursor = gripped(event) ? "col-resize" : "";
    showPeek(timeOf(pointerX(event)));
  } else if (pointers.size > 1) pinch(event);
  else {
    pointers.set(event.pointerId, pointerX(event));
    if (press) drag(event);
  }
};

canvas.onpointerup = (event) => {
  pointers.delete(event.pointerId);
  if (ghost !== null) moveBoundary(press.boundary, ghost);
  else if (press && !press.hasMoved && isFinger(event)) goToPress(event);
  endPress();
};

canvas.onpointercancel = (event) => {
  pointers.delete(event.pointerId);
  cancelPress();
};
canvas.onpointerleave = () => (peek.hidden = true);
canvas.ondblclick = (event) => gripped(event) || splitAtPlayhead(event.shiftKey);
addEventListener("keydown", ({ key }) => key === "Escape" && cancelPress());
on("edit", endPress); // A key may change the segments in the middle of a drag.

scroller.addEventListener("wheel", (event) => {
  const scrollsPage = !event.ctrlKey && document.documentElement.scrollHeight > innerHeight;
  if (scrollsPage || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
  event.preventDefault();
  const turn = clamp(event.deltaY * (event.ctrlKey ? 4 : 1), -120, 120); // A pinch sends Ctrl.
  setZoom(zoom * 2 ** (-turn / 240), pointerX(event));
});
