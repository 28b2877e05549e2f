// The corrected segments, each in the shape of the JSON, and the history of changes to them.
// Neither the list nor a segment is ever changed in place, so history only has to hold lists.

const MOST_UNDOS = 500;
const detectedAt = new Map(result.segments.map((segment) => [segment.start, segment]));
const undone = [];
const done = [];
let segments = result.segments;

const segmentAt = (time) => Math.max(countWhile(segments, (s) => s.start <= time + HAIR) - 1, 0);
const isAside = ({ kind }) => kind === "advert" || kind === "filler";
const segmentName = (index) =>
  `${isAside(segments[index]) ? segments[index].kind : noun} ${index + 1}`;

/** What is known of the boundary that opens a segment. */
function boundaryState(index) {
  const { start, confidence } = segments[index];
  if (index === 0) return "first";
  if (confidence < data.doubtfulBelow) return "doubtful";
  return detectedAt.get(start)?.confidence === confidence ? "detected" : "checked";
}

const doubtfulTimes = () =>
  segments.filter((_, index) => boundaryState(index) === "doubtful").map(({ start }) => start);

function showSegments(list) {
  segments = list;
  emit("edit");
}

/** Changes in a row with the same `burst`, such as the letters of a title, are undone as one. */
function commit(list, label, time, burst) {
  if (!burst || done.at(-1)?.burst !== burst) done.push({ list: segments, label, time, burst });
  if (done.length > MOST_UNDOS) done.shift();
  undone.length = 0;
  showSegments(list);
  say(`${capital(label)}.`);
}

/** Take a step from one pile of history to the other, and return it. */
function travel(from, to) {
  const step = from.pop();
  to.push({ ...step, list: segments, burst: null });
  showSegments(step.list);
  return step;
}

/** A person's boundary is certain. */
function starting(segment, start) {
  const frame = segment.start_frame != null && { start_frame: nearestIndex(frameEdges, start) };
  return { ...segment, start, ...frame, confidence: 1, text: undefined };
}

const ending = (segment, end, end_frame) => ({ ...segment, end, end_frame, text: undefined });
const isInside = (time, start, end) => start + HAIR < time && time < end - HAIR;

function split(time) {
  const index = segmentAt(time);
  const whole = segments[index];
  if (!isInside(time, whole.start, whole.end)) return false;
  const second = starting({ ...whole, title: undefined }, time);
  const list = segments.toSpliced(index, 1, ending(whole, time, second.start_frame), second);
  commit(list, `split ${segmentName(index)} at ${clockTime(time, 3)}`, time);
  return true;
}

function merge(index) {
  const [first, second] = [segments[index - 1], segments[index]];
  const both = { ...first, ...second, ...first, title: first.title ?? second.title };
  const list = segments.toSpliced(index - 1, 2, ending(both, second.end, second.end_frame));
  commit(list, `merged ${segmentName(index)} into ${segmentName(index - 1)}`, second.start);
}

function moveBoundary(index, time) {
  const [first, old] = [segments[index - 1], segments[index]];
  if (time === old.start || !isInside(time, first.start, old.end)) return false;
  const second = starting(old, time);
  const list = segments.toSpliced(index - 1, 2, ending(first, time, second.start_frame), second);
  commit(list, `moved the start of ${segmentName(index)} to ${clockTime(time, 3)}`, time);
  return true;
}

function amend(index, change, label, burst) {
  const segment = segments[index];
  commit(segments.with(index, { ...segment, ...change }), label, segment.start, burst);
}

const KINDS = ["story", "advert", "filler"];
function nextKind(index) {
  const kind = KINDS[KINDS.indexOf(segments[index].kind) + 1];
  amend(index, { kind }, `marked ${noun} ${index + 1} as ${kind ?? "of no kind"}`);
}
