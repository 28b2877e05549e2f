// What the commands do at the playhead, and what they say when it cannot be done.

function splitAtPlayhead(inverted) {
  const segment = segments[segmentAt(playhead)];
  const time = snapped(playhead, segment, inverted);
  if (split(time)) seek(time);
  else if (!isInside(playhead, segment.start, segment.end)) say("There is nothing to split here.");
  else say("The nearest cut is a boundary already. Turn off snapping to split at this frame.");
}

function nudge(step, finely) {
  const index = currentIndex();
  const time = nudged(segments[index].start, step, finely);
  if (moveBoundary(index, time)) seek(time);
  else say("The boundary can go no further that way.");
}

function moveNearestHere() {
  const index = Math.max(nearestIndex(segmentStarts(), playhead), 1);
  if (!moveBoundary(index, onGrid(playhead))) say("No boundary can move here.");
}

function toDoubt(step) {
  const times = doubtfulTimes();
  const time = neighbour(times, across ?? playhead, step) ?? times.at(step < 0 ? -1 : 0);
  video.pause();
  seek(time);
  say(`Doubtful boundary ${times.indexOf(time) + 1} of ${times.length}. C keeps it, M merges.`);
}

function retrace(verb, from, to) {
  const { label, time } = travel(from, to);
  seek(time);
  say(`${verb}: ${label}.`);
}

const undo = () => retrace("Undone", done, undone);
const redo = () => retrace("Redone", undone, done);
const revert = () => commit(result.segments, "dropped all corrections", playhead);

const segmentStarts = () => segments.map(({ start }) => start);
const stepName = shots.length || !lineStarts.length ? "shot" : "line";
const fineName = frameEdges ? "frame" : "tenth of a second";

function stepAlong(step) {
  const stops = hasShotsWithin
    ? cuts
    : stepName === "line"
      ? lineStarts.map(onGrid)
      : segmentStarts();
  seek(neighbour(stops, playhead, step) ?? playhead);
}

const toSegment = (step) => seek(neighbour(segmentStarts(), playhead, step) ?? playhead);

function stepFinely(step) {
  video.pause();
  seek(finestStep(playhead, step) ?? playhead);
}

function toggleSnapping() {
  $("[data-command=snap]").ariaPressed = snapsToCuts = !snapsToCuts;
  say(snapsToCuts ? "Boundaries snap to cuts." : "Boundaries go to any frame.");
}

const confirmBoundary = () =>
  amend(currentIndex(), { confidence: 1 }, `kept the start of ${segmentName(currentIndex())}`);
const speedUp = () =>
  (video.playbackRate = SPEEDS[(SPEEDS.indexOf(video.playbackRate) + 1) % SPEEDS.length]);
