// The mouse on the timeline: seek, drag a boundary, split, zoom, and peek at a time.

const [GRIP_PIXELS, DRAG_PIXELS, SNAP_PIXELS] = [6, 4, 12];
const peek = $("#peek");
let press = null;

const pointerX = (event) =>
  clamp(event.clientX - canvas.getBoundingClientRect().left, 0, view.width);

const pointerTime = (event) => frameStart(timeOf(pointerX(event)));

/** The boundary under the pointer, unless it is too crowded to be taken on purpose. */
function gripped(event) {
  if (event.offsetY < lanes.ruler.bottom) return null;
  const x = pointerX(event);
  const index = segmentAt(timeOf(x + GRIP_PIXELS));
  if (!index || x - xOf(segments[index].start) > GRIP_PIXELS) return null;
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

canvas.onpointerdown = (event) => {
  if (event.button) return;
  canvas.setPointerCapture(event.pointerId);
  press = { x: event.clientX, boundary: gripped(event) };
  seek(press.boundary ? segments[press.boundary].start : pointerTime(event));
};

canvas.onpointermove = (event) => {
  if (!press) {
    canvas.style.cursor = gripped(event) ? "col-resize" : "";
    showPeek(timeOf(pointerX(event)));
    return;
  }
  peek.hidden = true;
  if (!press.boundary) return seek(pointerTime(event));
  if (ghost === null && Math.abs(event.clientX - press.x) < DRAG_PIXELS) return;
  ghost = dragTarget(event, press.boundary);
  if (ghost !== null) seek(ghost);
  repaint();
};

canvas.onpointerup = () => {
  if (ghost !== null) moveBoundary(press.boundary, ghost);
  endPress();
};

canvas.onpointercancel = endPress;
canvas.onpointerleave = () => (peek.hidden = true);
canvas.ondblclick = (event) => gripped(event) || splitAtPlayhead(event.shiftKey);
on("edit", endPress); // A key may change the segments in the middle of a drag.

scroller.addEventListener("wheel", (event) => {
  const scrollsPage = !event.ctrlKey && document.documentElement.scrollHeight > innerHeight;
  if (scrollsPage || event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) return;
  event.preventDefault();
  const turn = clamp(event.deltaY * (event.ctrlKey ? 4 : 1), -120, 120); // A pinch sends Ctrl.
  setZoom(zoom * 2 ** (-turn / 240), pointerX(event));
});
