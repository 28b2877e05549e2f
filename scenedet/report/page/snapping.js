// Where a boundary goes when a person splits, drags or nudges.

// A story often changes inside a shot, so only a cut close by attracts its boundary.
const SNAP_SECONDS = isSpoken ? 1 : Infinity;
// The captions of a newscast are timed more roughly than a playhead.
const WORD_SECONDS = hasBreaks ? 2 : SNAP_SECONDS;
let snapsToCuts = hasShotsWithin;

/** The nearest cut, if there is one to snap to between `start` and `end`; else the nearest frame. */
function snapped(time, { start, end }, inverted, reach = SNAP_SECONDS) {
  const hasCutInside = hasShotsWithin && neighbour(cuts, start, 1) < end - HAIR;
  const cut = cuts[nearestIndex(cuts, time)];
  const snaps = snapsToCuts !== inverted && hasCutInside && Math.abs(cut - time) <= reach;
  return snaps ? cut : onGrid(time);
}

const nudges = nudgeStops();

function nudgeStops() {
  if (segmentsAreShots) return { name: "frame" };
  if (!shots.length) {
    if (wordStarts.length) return { name: "word" };
    return { name: frameEdges ? "frame" : "tenth of a second" };
  }
  if (!isSpoken || !lineStarts.length) return { name: "cut", times: cuts };
  const times = [...cuts, ...lineStarts.map(onGrid)].sort((a, b) => a - b);
  return { name: "cut or line", times };
}

/** Where a segment would start after a nudge. It has a `word` only if the nudge chooses one. */
function nudged({ start, $first }, step, finely) {
  if (!finely && nudges.name === "word") {
    const word = $first + step;
    return { time: word in wordStarts ? onGrid(wordStarts[word]) : undefined, word };
  }
  const time =
    nudges.times && !finely ? neighbour(nudges.times, start, step) : finestStep(start, step);
  return { time };
}
