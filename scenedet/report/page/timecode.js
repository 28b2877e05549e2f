// SMPTE timecode, counted as in the EDL that `scenedet export` writes.

const editList = data.editList;

/** As Python rounds: a half goes to the even number. */
const roundEven = (number) =>
  Math.abs(number % 1) === 0.5 ? 2 * Math.round(number / 2) : Math.round(number);

/** Whether timecode counts the frames, judged by these. Otherwise it counts the time. */
function countsFrames(frames) {
  if (!editList?.hasVideoRate || !frameEdges) return false;
  const drifts = frames
    .filter((frame) => frame > 0)
    .sort((a, b) => a - b)
    .map((frame) => frameEdges[frame] * editList.rate - frame);
  const spread =
    drifts.reduce((a, b) => Math.max(a, b), -Infinity) -
    drifts.reduce((a, b) => Math.min(a, b), Infinity);
  return spread < 1 && Math.abs(drifts[0]) < editList.rate;
}

const timecodeCount = (time, byFrames) =>
  editList.first + (byFrames ? nearestIndex(frameEdges, time) : roundEven(time * editList.rate));

function timecodeLabel(count) {
  const rate = Math.round(editList.rate);
  // Drop-frame timecode skips labels at the start of every minute but each tenth.
  const dropped = editList.dropsFrames ? rate / 15 : 0;
  const tenMinutes = 600 * rate - 9 * dropped;
  const minutesIn = Math.floor(Math.max((count % tenMinutes) - dropped, 0) / (60 * rate - dropped));
  const label = count + dropped * (9 * Math.floor(count / tenMinutes) + minutesIn);
  const seconds = Math.floor(label / rate);
  const parts = [Math.floor(seconds / 3600) % 24, Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map(two).join(":") + (dropped ? ";" : ":") + two(label % rate);
}

const showsTimecode = Boolean(editList && result.start_timecode && frameEdges);
const isSteady = showsTimecode && countsFrames(range(0, frameEdges.length));

/** Null unless the video has a timecode of its own. */
const timecodeAt = (time) =>
  showsTimecode ? timecodeLabel(timecodeCount(frameStart(time), isSteady)) : null;
