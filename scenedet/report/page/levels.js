// Fewer or more segments. Python decoded each level; here a person's corrections are laid over it.

const levels = [result.segments, ...data.levels];
/** A model's boundary this close to one that a person placed or removed is the same boundary. */
const SAME_SECONDS = segmentsAreShots ? 0.1 : 3;

/** The segments whose start a person vouched for, and the times of the boundaries they removed. */
function correctionsIn(list) {
  const endsBreak = (at) => list[at - 1]?.$isLabelled && isAside(list[at - 1]);
  return {
    kept: list.filter((segment, at) => segment.$isChecked || segment.$isLabelled || endsBreak(at)),
    removed: [...new Set(list.flatMap(({ $removed }) => $removed ?? []))],
  };
}

/** A list of segments with corrections. Those of its boundaries that are `spared` stay anyway. */
function corrected(list, { kept, removed }, spared) {
  const [first, last] = [list[0], list.at(-1)];
  const fixed = kept.filter(({ start }) => first.start <= start && start < last.end);
  const fixedAt = new Map(fixed.map((segment) => [segment.start, segment]));
  const settled = [...removed, ...fixedAt.keys()].sort((a, b) => a - b);
  const breaks = fixed.filter((segment) => segment.$isLabelled && isAside(segment));
  const isOverruled = ({ start }) =>
    Math.abs(settled[nearestIndex(settled, start)] - start) < SAME_SECONDS ||
    breaks.some((segment) => segment.start < start && start < segment.end);
  const openings = new Map(fixedAt);
  for (const segment of list) {
    const own = fixedAt.get(segment.start);
    if (own) {
      if (!own.$isLabelled) openings.set(own.start, { ...own, title: segment.title });
    } else if (segment === first || spared.has(segment.start) || !isOverruled(segment)) {
      openings.set(segment.start, segment);
    }
  }
  const joined = tiled([...openings.values()], list);
  return removed.length ? joined.with(0, { ...joined[0], $removed: removed }) : joined;
}

/** Let each segment end where the next starts, or where a gap in the original list does. */
function tiled(openings, list) {
  let word = 0;
  const inOrder = openings
    .toSorted((a, b) => a.start - b.start)
    .map((segment) => {
      word = Math.max(word, segment.$first);
      return word === segment.$first ? segment : reshaped(segment, { $first: word });
    });
  return inOrder.map((segment, at) => {
    const next = inOrder[at + 1];
    const last = list[countWhile(list, ({ start }) => !next || start < next.start) - 1];
    const whole =
      next && next.start <= last.end + HAIR
        ? endingBefore(segment, next)
        : endingWith(segment, last);
    return whole.end === segment.end && whole.$stop === segment.$stop ? segment : whole;
  });
}

/** Go to the nearest level with fewer segments for a step of -1, or with more for +1. */
function changeLevel(step) {
  const [corrections, spared] = [correctionsIn(segments), new Set(segmentStarts())];
  const [list] = levels
    .map((level) => corrected(level, corrections, spared))
    .filter(({ length }) => step * (length - segments.length) > 0)
    .sort((a, b) => step * (a.length - b.length));
  if (!list) return say(`The model offers no ${step < 0 ? "fewer" : "more"} ${nouns}.`);
  const isAsDetected =
    list.length === result.segments.length && list.every((s, at) => s === result.segments[at]);
  const index = countWhile(list, ({ start }) => start <= segments[selected].start) - 1;
  commit(
    isAsDetected ? result.segments : list,
    index,
    `went from ${segments.length} to ${counted(list.length, noun, nouns)}`,
    corrections.kept.length ? "What you checked or titled stays." : "",
  );
}
