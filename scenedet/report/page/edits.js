// The corrected segments, each in the shape of the JSON, and the history of changes to them.
// Neither the list nor a segment is ever changed in place, so history only has to hold lists.
//
// Keys in OWN_KEYS are never saved. Besides a segment's words, they say what a person did:
// `$isChecked` its boundary, `$isLabelled` it with a title or a kind, `$removed` boundaries near it.

const OWN_KEYS = ["$first", "$stop", "$isChecked", "$isLabelled", "$removed"];
const MOST_UNDOS = 500;
const LEAST_SECONDS = frameEdges ? 0.002 : 0.05;
const undone = [];
const done = [];
let segments = result.segments;

const segmentAt = (time) => Math.max(countWhile(segments, (s) => s.start <= time + HAIR) - 1, 0);
const isAside = ({ kind }) => kind === "advert" || kind === "filler";
const isInside = (time, start, end) => start + LEAST_SECONDS < time && time < end - LEAST_SECONDS;
const anyCorrection = () => segments !== result.segments;
const segmentName = (index) =>
  `${isAside(segments[index]) ? segments[index].kind : noun} ${index + 1}`;

/** What is known of the boundary that opens a segment. */
function boundaryState(index) {
  if (index === 0) return "first";
  if (segments[index].confidence < data.doubtfulBelow) return "doubtful";
  return segments[index].$isChecked ? "checked" : "detected";
}

const doubtfulIndexes = () =>
  range(0, segments.length).filter((index) => boundaryState(index) === "doubtful");

function showSegments(list, index) {
  segments = list;
  selected = Math.min(index, list.length - 1);
  emit("edit");
  emit("segment");
}

/** `index` is the segment to select in the new list. Undoing selects what is selected now. */
function commit(list, index, label, remark = "") {
  done.push({ list: segments, label, selection: [selected, index] });
  if (done.length > MOST_UNDOS) done.shift();
  undone.length = 0;
  showSegments(list, index);
  say(`${capital(label)}. ${remark}`.trim());
}

/** Take a step from one pile of history to the other, and return its label. */
function travel(from, to) {
  const { list, label, selection } = from.pop();
  to.push({ list: segments, label, selection: selection.toReversed() });
  showSegments(list, selection[0]);
  return label;
}

/** The segment with other ends. Its text goes if its words change. */
function reshaped(segment, change) {
  const { $first, $stop, text } = { ...segment, ...change };
  const hasSameWords = $first === segment.$first && $stop === segment.$stop;
  return { ...segment, ...change, text: hasSameWords ? text : undefined };
}

/** A person's boundary is certain. */
function starting(segment, start, $first) {
  const frame = segment.start_frame != null && { start_frame: nearestIndex(frameEdges, start) };
  return reshaped(segment, { start, ...frame, $first, confidence: 1, $isChecked: true });
}

const endingBefore = (segment, next) =>
  reshaped(segment, { end: next.start, end_frame: next.start_frame, $stop: next.$first });
const endingWith = (segment, { end, end_frame, $stop }) =>
  reshaped(segment, { end, end_frame, $stop });

function split(index, time, wantedWord = null) {
  const whole = segments[index];
  if (!isInside(time, whole.start, whole.end)) return false;
  const word = clamp(openingWord(time, wantedWord), whole.$first, whole.$stop);
  const second = starting({ ...whole, title: undefined, $isLabelled: false }, time, word);
  const list = segments.toSpliced(index, 1, endingBefore(whole, second), second);
  select(index);
  commit(list, index + 1, `split ${segmentName(index)} at ${clockTime(time, 3)}`);
  return true;
}

/** A story outranks a break, and no title that a person typed is dropped. */
function merge(index) {
  const pair = segments.slice(index - 1, index + 1);
  const [first, second] = pair;
  const [main, other] = isAside(first) && !isAside(second) ? pair.toReversed() : pair;
  const typed = pair.filter((s) => s.$isLabelled && s.title).map((s) => s.title);
  const title = [...new Set(typed)].join(" / ") || (main.title ?? other.title);
  const labels = { title, kind: main.kind, $isLabelled: first.$isLabelled || second.$isLabelled };
  const $removed = [second.start, ...pair.flatMap((s) => s.$removed ?? [])];
  const both = { ...first, ...second, ...first, ...labels, $isChecked: first.$isChecked, $removed };
  const remarks = [
    isAside(other) && other.kind !== main.kind && `It counts as ${main.kind ?? noun}.`,
    ...pair.map((s) => s.title && !title.includes(s.title) && `“${s.title}” is dropped.`),
  ];
  select(index);
  commit(
    segments.toSpliced(index - 1, 2, endingWith(both, second)),
    index - 1,
    `merged ${segmentName(index)} into ${segmentName(index - 1)}`,
    remarks.filter(Boolean).join(" "),
  );
}

function moveBoundary(index, time, wantedWord = wordKept(segments[index], time)) {
  const [first, old] = [segments[index - 1], segments[index]];
  const word = clamp(openingWord(time, wantedWord), first.$first, old.$stop);
  if ((time === old.start && word === old.$first) || !isInside(time, first.start, old.end)) {
    return false;
  }
  const second = { ...starting(old, time, word), $removed: [old.start, ...(old.$removed ?? [])] };
  const leavesGap = first.end < Math.min(old.start, time) - HAIR;
  const list = segments.toSpliced(
    index - 1,
    2,
    leavesGap ? first : endingBefore(first, second),
    second,
  );
  select(index);
  commit(list, index, `moved the start of ${segmentName(index)} to ${clockTime(time, 3)}`);
  return true;
}

function amend(index, change, label) {
  select(index);
  commit(segments.with(index, { ...segments[index], ...change }), index, label);
}

const confirmBoundary = (index) =>
  amend(index, { confidence: 1, $isChecked: true }, `kept the start of ${segmentName(index)}`);

const retitle = (index, title) =>
  amend(index, { title: title || undefined, $isLabelled: true }, `titled ${segmentName(index)}`);

const KINDS = ["story", "advert", "filler"];
function nextKind(index) {
  const kind = KINDS[KINDS.indexOf(segments[index].kind) + 1];
  amend(
    index,
    { kind, $isLabelled: true },
    `marked ${noun} ${index + 1} as ${kind ?? "of no kind"}`,
  );
}
