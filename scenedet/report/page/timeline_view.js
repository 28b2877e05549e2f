// Which stretch of time the timeline shows, and where its lanes lie.

const MOST_PIXELS = 8e6; // Browsers cap the width of an element.
const MOST_PIXELS_PER_SECOND = 600;
const [scroller, track] = [$("#scroller"), $("#track")];
let zoom = 1;

const pixelsPerSecond = () => (view.width * zoom) / duration;
const view = { width: 1, left: 0 };
const xOf = (time) => time * pixelsPerSecond() - view.left;
const timeOf = (x) => (x + view.left) / pixelsPerSecond();

const lanes = {};
let timelineHeight = 0;
for (const [lane, label, height] of [
  ["ruler", "", 20],
  ["confidence", "Confidence", hasConfidence ? 34 : 0],
  ["segments", capital(nouns), hasPictures ? 62 : 30],
  ["shots", "Shots", hasShotsWithin ? 12 : 0],
]) {
  if (!height) continue;
  lanes[lane] = { top: timelineHeight, height, bottom: timelineHeight + height };
  $("#lanes").append(element("span", {}, label));
  $("#lanes").lastChild.style.top = `${timelineHeight + height / 2}px`;
  timelineHeight += height + 3;
}

function placePlayhead() {
  $("#playhead").style.transform = `translateX(${playhead * pixelsPerSecond()}px)`;
}

function scrollTimeline(left) {
  if (left !== undefined) scroller.scrollLeft = left;
  view.left = scroller.scrollLeft;
  emit("view");
}

/** Zoom so that the time at `x`, by default the playhead's, stays where it is. */
function setZoom(wanted, x = clamp(xOf(playhead), 0, view.width)) {
  const time = timeOf(x);
  view.width = scroller.clientWidth;
  const most = Math.min(MOST_PIXELS, MOST_PIXELS_PER_SECOND * duration) / view.width;
  zoom = clamp(wanted, 1, Math.max(most, 1));
  track.style.width = `${view.width * zoom}px`;
  placePlayhead();
  scrollTimeline(time * pixelsPerSecond() - x);
}

scroller.ariaValueMax = duration;
scroller.addEventListener("scroll", () => scrollTimeline());
new ResizeObserver(beforePaint(() => setZoom(zoom, 0))).observe(scroller);
on("time", (isJump) => {
  placePlayhead();
  const x = xOf(playhead);
  if ((x < 0 || x > view.width) && (isJump || !scroller.matches(":hover"))) {
    scrollTimeline(view.left + x - view.width * (isJump ? 0.5 : 0.1));
  }
  if (!isJump) return; // A screen reader would read out every frame.
  scroller.ariaValueNow = playhead;
  scroller.ariaValueText = `${clockTime(playhead, 1)}, ${segmentName(segmentAt(playhead))}`;
});
