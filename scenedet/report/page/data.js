// What the page was written with. Nothing here changes later.

/** Integers too long for a JavaScript number, such as an archive's IDs, keep their digits. */
function parseExactly(text) {
  if (!JSON.rawJSON || !/[:,[]-?\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value, { source }) =>
    typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER
      ? JSON.rawJSON(source)
      : value,
  );
}

const data = parseExactly($("#data").textContent);
const result = data.result;
const shots = result.shots ?? [];
const cuts = shots.map((shot) => shot.start);
const duration = Math.max(result.duration, result.segments.at(-1).end, 0.001);

const segmentsAreShots = result.task === "shots";
const { noun, nouns, isSpoken, hasBreaks } = data.task;
const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

const hasShotsWithin = shots.length > 0 && !segmentsAreShots;
const hasText = result.segments.some((segment) => segment.text != null);
const hasConfidence =
  result.segments.some((segment) => segment.confidence < 1) ||
  shots.some((shot) => shot.score != null);

// Each segment learns its words, and in a corrected result what a person did to it.
result.segments.forEach((segment, index) => {
  [segment.$first, segment.$stop] = data.wordSpans[index];
  if (!data.isHumanMade) return;
  segment.$isChecked = index > 0 && hasConfidence && !segmentsAreShots && segment.confidence === 1;
  segment.$isLabelled = Boolean(segment.title);
});
