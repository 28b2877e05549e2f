// The corrected result as scenedet's JSON. Keys that the page does not know pass through.

const shotAt = new Map(shots.map((shot) => [shot.start, shot]));

function finished(segment) {
  const { start, end, keyframe } = segment;
  const strayed = keyframe != null && !(start <= keyframe && keyframe < end);
  return {
    ...segment,
    text: hasText && !detectedIndex.has(segment) ? textOf(segment) : segment.text,
    ...Object.fromEntries(OWN_KEYS.map((key) => [key, undefined])),
    keyframe: strayed ? middleOfLongestShot(segment) : keyframe,
  };
}

function middleOfLongestShot({ start, end }) {
  const edges = [start, ...cuts.slice(countUpTo(cuts, start), countBefore(cuts, end)), end];
  const lengths = edges.slice(1).map((edge, at) => edge - edges[at]);
  const longest = lengths.reduce((best, length, at) => (length > lengths[best] ? at : best), 0);
  const [from, to] = [edges[longest], edges[longest + 1]];
  if (!frameEdges) return (from + to) / 2;
  return frameEdges[(nearestIndex(frameEdges, from) + nearestIndex(frameEdges, to)) >> 1];
}

/** A shot that was moved within its dissolve keeps it. Any other new shot opens with a cut. */
function asShot({ start, end, start_frame, end_frame }) {
  const next = countUpTo(cuts, start);
  const holdsStart = ({ transition } = {}) =>
    transition?.start_frame <= start_frame && start_frame <= transition.end_frame;
  const cut = { transition: { kind: "cut", start_frame, end_frame: start_frame } };
  const known = shotAt.get(start) ?? [shots[next - 1], shots[next]].find(holdsStart) ?? cut;
  return { start, ...known, ...{ start, end, start_frame, end_frame } };
}

function correctedJson() {
  const whole = { ...result, segments: segments.map(finished), edited: true };
  if (segmentsAreShots && shots.length) whole.shots = segments.map(asShot);
  const lines = Object.entries(whole).map(([key, value]) => {
    const text = ["segments", "shots"].includes(key)
      ? `[\n${value.map((item) => `    ${JSON.stringify(item)}`).join(",\n")}\n  ]`
      : JSON.stringify(value);
    return `  ${JSON.stringify(key)}: ${text}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}
