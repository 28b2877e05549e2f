// Where a boundary goes when a person splits, drags or nudges.

// A story often changes inside a shot, so only a cut close by attracts its boundary.
const SNAP_SECONDS = isSpoken ? 1 : Infinity;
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
    if (wordStarts.length) return { name: "word", times: wordStarts.map(onGrid) };
    return { name: frameEdges ? "frame" : "tenth of a second" };
  }
  if (!isSpoken || !lineStarts.length) return { name: "cut", times: cuts };
  const times = [...cuts, ...lineStarts.map(onGrid)].sort((a, b) => a - b);
  return { name: "cut or line", times };
}

const nudged = (time, step, finely) =>
  nudges.times && !finely ? neighbour(nudges.times, time, step) : finestStep(time, step);
