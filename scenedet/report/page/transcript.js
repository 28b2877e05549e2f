// The transcript: a click on a word seeks to it, and a rule shows where each segment starts.

const LINES_PER_BLOCK = 40;
const lines = $("#lines");
const wordSpans = words.pieces.map((piece, at) =>
  element("span", { textContent: piece, start: wordStarts[at] }),
);
const cues = words.lines.map(([start, first], at) => {
  const text = element("p", { dir: "auto" });
  for (const span of wordSpans.slice(first, words.lines[at + 1]?.[1])) text.append(span);
  return element("div", { className: "cue", start }, element("time", {}, clockTime(start)), text);
});
for (let first = 0; first < cues.length; first += LINES_PER_BLOCK) {
  lines.append(element("div", {}, ...cues.slice(first, first + LINES_PER_BLOCK)));
}
$("#transcript").hidden = !cues.length;
$("#transcript h2 span").textContent = words.source ?? "";

/** For each word that opens a segment, the rule above it. */
let dividers = new Map();

function drawDividers() {
  const stale = dividers;
  dividers = new Map();
  segments.forEach((segment, index) => {
    const first = wordsBefore(segment.start);
    if (!(words.middles[first] < segment.end)) return;
    const span = wordSpans[first];
    const divider = stale.get(span) ?? element("b", { className: "divider" });
    if (!stale.delete(span)) (span.previousSibling ? span : span.closest(".cue")).before(divider);
    const text = [capital(segmentName(index)), segment.title].filter(Boolean).join(" · ");
    if (divider.textContent !== text) divider.textContent = text;
    divider.start = segment.start;
    divider.dataset.state = boundaryState(index);
    dividers.set(span, divider);
  });
  for (const divider of stale.values()) divider.remove();
}

let marked = [];

function followWords(isJump) {
  // A word's start is rounded to a frame when it is clicked, and the word must still be found.
  const begun = countWhile(wordStarts, (start) => onGrid(start) <= playhead + HAIR);
  const firstOfSegment = wordsBefore(segments[segmentAt(playhead)].start);
  const word = wordSpans[Math.max(begun - 1, firstOfSegment)] ?? wordSpans.at(-1);
  if (word === marked[0] && !isJump) return;
  for (const old of marked) old.ariaCurrent = null;
  const cue = word.closest(".cue");
  marked = [word, cue];
  for (const now of marked) now.ariaCurrent = true;
  if (!isJump && isInUse(lines)) return;
  const [place, view] = [cue.getBoundingClientRect(), lines.getBoundingClientRect()];
  if (place.top < view.top || place.bottom > view.bottom) {
    lines.scrollTop += place.top - view.top - view.height / 3;
  }
}

if (cues.length) {
  if (!segmentsAreShots) on("edit", drawDividers);
  on("time", followWords);
  lines.addEventListener("click", ({ target }) => {
    const start = target.start ?? target.closest(".cue")?.start;
    if (start !== undefined && getSelection().isCollapsed) seek(onGrid(start));
  });
}
