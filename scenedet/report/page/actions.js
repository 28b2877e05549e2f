// What the commands do, and what they say when it cannot be done.

/** A clicked word says where the text divides, and the time goes to a cut near it. */
function splitAtPlayhead(inverted) {
  const word = clickedWord();
  const index = word === null ? segmentAt(playhead) : selected;
  const segment = segments[index];
  if (!isInside(playhead, segment.start, segment.end))
    return say("There is nothing to split here.");
  const time = snapped(playhead, segment, inverted, word === null ? SNAP_SECONDS : WORD_SECONDS);
  if (split(index, time, word)) seek(time);
  else say("The nearest cut is a boundary already. Turn off snapping to split at this frame.");
}

function nudge(step, finely) {
  const { time, word } = nudged(segments[selected], step, finely);
  if (moveBoundary(selected, time, word)) seek(time);
  else say("The boundary can go no further that way.");
}

function moveNearestHere() {
  const index = Math.max(nearestIndex(segmentStarts(), playhead), 1);
  const [word, span] = [
    clickedWord(),
    { start: segments[index - 1].start, end: segments[index].end },
  ];
  const time =
    word === null || !isSpoken ? onGrid(playhead) : snapped(playhead, span, false, WORD_SECONDS);
  if (moveBoundary(index, time, word ?? undefined)) seek(time);
  else say("No boundary can move here.");
}

function toDoubt(step) {
  const doubts = doubtfulIndexes();
  const index = neighbour(doubts, selected, step) ?? doubts.at(step < 0 ? -1 : 0);
  video.pause();
  goToSegment(index);
  say(`Doubtful boundary ${doubts.indexOf(index) + 1} of ${doubts.length}. C keeps it, M merges.`);
}

function retrace(verb, from, to) {
  const label = travel(from, to);
  goToSegment(selected);
  say(`${verb}: ${label}.`);
}

const undo = () => retrace("Undone", done, undone);
const redo = () => retrace("Redone", undone, done);

function revert() {
  const index = countWhile(result.segments, ({ start }) => start <= segments[selected].start) - 1;
  commit(result.segments, Math.max(index, 0), "dropped all corrections", "Undo brings them back.");
}

const segmentStarts = () => segments.map(({ start }) => start);
const stepName = shots.length || !lineStarts.length ? "shot" : "line";
const fineName = frameEdges ? "frame" : "tenth of a second";

function stepAlong(step) {
  if (!hasShotsWithin && stepName === "shot") return toSegment(step);
  lookAt(neighbour(hasShotsWithin ? cuts : lineStarts.map(onGrid), playhead, step) ?? playhead);
}

/** From inside the selected segment, a step back goes to its own start first. */
function toSegment(step) {
  const { start, end } = segments[selected];
  goToSegment(step < 0 && isInside(playhead, start, end) ? selected : selected + step);
}

function stepFinely(step) {
  video.pause();
  lookAt(finestStep(playhead, step) ?? playhead);
}

function toggleSnapping() {
  $("[data-command=snap]").ariaPressed = snapsToCuts = !snapsToCuts;
  say(snapsToCuts ? "Boundaries snap to cuts." : "Boundaries go to any frame.");
}

const speedUp = () =>
  (video.playbackRate = SPEEDS[(SPEEDS.indexOf(video.playbackRate) + 1) % SPEEDS.length]);
