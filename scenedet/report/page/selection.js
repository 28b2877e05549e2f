// The selected segment. Every edit but a split goes to it, or to the boundary that opens it.
// Pointing at a thing selects it. Looking around its boundary leaves it selected.

const AROUND_SECONDS = 10;
let selected = 0;
/** The word that was clicked last, and where that put the playhead. */
let clicked = null;

const clickedWord = () => (clicked?.time === playhead ? clicked.word : null);

function select(index) {
  clicked = null;
  if (index === selected) return;
  selected = index;
  say(""); // The message was about another segment.
  emit("segment");
}

function goToSegment(index) {
  select(clamp(index, 0, segments.length - 1));
  seek(segments[selected].start);
}

function goToTime(time) {
  select(segmentAt(time));
  seek(time);
}

/** A word belongs to the segment whose text has it, whenever it is spoken. */
function goToWord(word) {
  select(Math.max(countWhile(segments, ({ $first }) => $first <= word) - 1, 0));
  const { start, $first } = segments[selected];
  const opens = word === $first && Math.abs(wordStarts[word] - start) <= AROUND_SECONDS / 2;
  const time = opens ? start : onGrid(wordStarts[word]);
  clicked = { word, time };
  seek(time);
}

/** Select a segment without interrupting playback. */
function pickSegment(index) {
  if (video.paused && segmentAt(playhead) !== index) goToSegment(index);
  else select(index);
}

/** Move the playhead. The selection follows only if that leaves both sides of its boundary. */
function lookAt(time) {
  const index = segmentAt(time);
  const isJustBefore = index === selected - 1 || segments[selected].start - time <= AROUND_SECONDS;
  select(index < selected && isJustBefore ? selected : index);
  seek(time);
}

/** Playing out of the selected segment selects the next. */
function playOn(from, to) {
  const index = segmentAt(to);
  if (segmentAt(from) === selected && index > selected && !titleBeingTyped()) select(index);
}
