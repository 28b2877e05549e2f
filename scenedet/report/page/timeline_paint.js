// Painting the timeline's lanes, for the stretch of time that is in view.

const LABEL_HEIGHT = 18;
const TICK_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200];
const canvas = $("canvas");
const pen = canvas.getContext("2d");
const filmImages = new Map();
let colours;
/** Where a boundary that is being dragged would land. */
let ghost = null;

function readColours() {
  const names = "panel rule text soft faint accent on-accent doubt checked playhead block aside";
  colours = {};
  for (const colour of names.split(" ")) {
    canvas.style.color = `var(--${colour})`;
    colours[colour] = getComputedStyle(canvas).color;
  }
}

function fill(colour, ...rectangle) {
  pen.fillStyle = colours[colour];
  pen.fillRect(...rectangle);
}

function write(colour, text, x, y) {
  pen.fillStyle = colours[colour];
  pen.fillText(text, x, y);
}

/** The number, and as many of the title's words as there is room for. */
function fitted(number, title, room) {
  const isolate = directionOf(title ?? "") === "rtl" ? "\u2067" : "";
  const parts = [`${number} ${isolate}`, ...(title ?? "").split(/(?<= )/, 30)];
  const text = (count) => parts.slice(0, count).join("") + (count > 1 && parts[count] ? "…" : "");
  const counts = range(1, parts.length + 1);
  return text(countWhile(counts, (count) => pen.measureText(text(count).trim()).width <= room));
}

/** Paint each span in view, given its left, right and index. Those within a pixel go as one. */
function eachInView(spans, paint) {
  let at = Math.max(countWhile(spans, ({ start }) => xOf(start) <= 0) - 1, 0);
  while (at < spans.length && xOf(spans[at].start) <= view.width) {
    const left = xOf(spans[at].start);
    const withinPixel = countWhile(spans, ({ end }) => xOf(end) <= left + 1);
    const next = Math.max(withinPixel, at + 1);
    paint(spans[at], left, xOf(spans[next - 1].end), at);
    at = next;
  }
}

function paintRuler({ bottom }) {
  const step = TICK_SECONDS.find((seconds) => seconds * pixelsPerSecond() >= 76) ?? 6 * 3600;
  for (let tick = Math.floor(timeOf(0) / step); xOf(tick * step) < view.width; tick++) {
    const x = Math.round(xOf(tick * step));
    fill("rule", x, 4, 1, bottom - 4);
    if (x < view.width - 50) write("soft", clockTime(tick * step, step < 1 ? 1 : 0), x + 5, 14);
  }
}

function paintConfidence({ height, bottom }) {
  const reach = height - 5;
  fill("rule", 0, bottom - 1, view.width, 1);
  const threshold = Math.round(bottom - data.doubtfulBelow * reach);
  for (let x = 0; x < view.width; x += 6) fill("rule", x, threshold, 3, 1);
  eachInView(shots, ({ score }, x, _, at) => {
    if (at && score) fill("faint", x - 1, bottom, 2, -score * reach);
  });
  eachInView(segments, ({ confidence }, x, right, at) => {
    if (!at) return;
    const colour = { doubtful: "doubt", checked: "checked" }[boundaryState(at)] ?? "accent";
    const [top, isCrowded] = [bottom - confidence * reach, right - x < 5];
    fill(colour, x - 1, top, isCrowded ? 1 : 2, bottom - top);
    if (isCrowded) return;
    pen.beginPath();
    pen.arc(x, top, 3.5, 0, 2 * Math.PI);
    // A hollow head tells a doubtful boundary without the help of colour.
    [pen.strokeStyle, pen.lineWidth] = [colours[colour], 1.5];
    pen.fillStyle = colours[colour === "doubt" ? "panel" : colour];
    pen.fill();
    pen.stroke();
  });
}

function paintSegments({ top, height }) {
  eachInView(segments, (segment, start, end, at) => {
    const colour = at === selected ? "accent" : isAside(segment) ? "aside" : "block";
    if (end - start < 8) return fill(colour, start, top, Math.max(end - start - 1, 0.6), height);
    const [left, right] = [Math.max(start + 1, -9), Math.min(end - 1, view.width + 9)];
    pen.save();
    pen.beginPath();
    pen.roundRect(left, top, right - left, height, 4);
    pen.clip();
    fill(colour, left, top, right - left, height);
    if (hasPictures)
      paintFilm(segment, start + 1, right, top + LABEL_HEIGHT, height - LABEL_HEIGHT);
    const [x, y] = [Math.max(left, 0) + 5, top + (hasPictures ? 13 : 19)];
    const label = fitted(
      String(at + 1),
      segment.title ?? (isAside(segment) ? segment.kind : null),
      right - x - 2,
    );
    write(at === selected ? "on-accent" : "text", label, x, y);
    pen.restore();
  });
}

function paintFilm(segment, start, right, top, height) {
  const width = height * pictures.aspect;
  for (let x = start + Math.max(Math.floor(-start / width), 0) * width; x < right; x += width) {
    const image = filmImage(pictureAt(timeOf((x + Math.min(x + width, right)) / 2), segment));
    if (image?.naturalWidth) pen.drawImage(image, x, top, width + 0.5, height);
  }
}

function filmImage(index) {
  if (index === null) return null;
  if (!filmImages.has(index)) {
    filmImages.set(index, element("img", { src: pictures.sources[index], onload: repaint }));
  }
  return filmImages.get(index);
}

function paintShots({ top, height }) {
  eachInView(shots, (_, start, end) => {
    const [left, right] = [Math.max(start, -1), Math.min(end, view.width + 1)];
    const gap = Math.min((end - start) / 6, 0.75);
    fill("block", left + gap, top, right - left - 2 * gap, height);
  });
}

/** A bracket on the boundary that edits go to. */
function paintSelectedBoundary({ top, height }) {
  const x = xOf(segments[selected].start);
  fill("text", x - 1.5, top - 2, 3, height + 4);
  for (const y of [top - 2, top + height]) fill("text", x, y, 8, 2);
}

function paintTimeline() {
  const ratio = devicePixelRatio;
  Object.assign(canvas, { width: view.width * ratio, height: timelineHeight * ratio });
  Object.assign(canvas.style, { width: `${view.width}px`, height: `${timelineHeight}px` });
  pen.scale(ratio, ratio);
  pen.font = `500 11px ${getComputedStyle(canvas).fontFamily}`;
  paintRuler(lanes.ruler);
  if (lanes.confidence) paintConfidence(lanes.confidence);
  paintSegments(lanes.segments);
  if (lanes.shots) paintShots(lanes.shots);
  for (const { start, end } of result.unreadable ?? []) {
    fill("playhead", xOf(start), lanes.ruler.bottom - 3, Math.max(xOf(end) - xOf(start), 2), 3);
  }
  if (selected) paintSelectedBoundary(lanes.segments);
  if (ghost !== null) fill("checked", xOf(ghost) - 1.5, 0, 3, timelineHeight);
}

const repaint = beforePaint(paintTimeline);
on("theme", readColours);
on("edit segment view theme", repaint);
