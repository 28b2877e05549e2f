// The transcript: a click on a word seeks to it, and a rule shows where each segment starts.

const LINES_PER_BLOCK = 40;
const lines = $("#lines");
const wordSpans = words.pieces.map((textContent, word) => element("span", { textContent, word }));
const cues = words.lines.map(([start, word], at) => {
  const stop = words.lines[at + 1]?.[1];
  const text = element("p", { dir: directionOf(joinedWords(word, stop)) });
  for (const span of wordSpans.slice(word, stop)) text.append(span);
  return element("div", { className: "cue", word }, element("time", {}, clockTime(start)), text);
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
    if (segment.$first >= segment.$stop) return;
    const span = wordSpans[segment.$first];
    const divider = stale.get(span) ?? element("b", { className: "divider", dir: "ltr" });
    if (!stale.delete(span)) (span.previousSibling ? span : span.closest(".cue")).before(divider);
    const name = capital(segmentName(index)) + (segment.title ? " · " : "");
    if (divider.textContent !== name + (segment.title ?? "")) {
      divider.replaceChildren(
        element("i", {}, name, showText(element("bdi"), segment.title ?? "")),
      );
    }
    divider.index = index;
    divider.dataset.state = boundaryState(index);
    dividers.set(span, divider);
  });
  for (const divider of stale.values()) divider.remove();
}

function markSelectedDivider() {
  for (const divider of dividers.values()) {
    if ((divider.ariaCurrent === "true") !== (divider.index === selected)) {
      divider.ariaCurrent = divider.index === selected;
    }
  }
}

/** On a boundary, that is the first word of its text. */
function wordAtPlayhead() {
  const { start, $first } = segments[segmentAt(playhead)];
  const begun = countWhile(wordStarts, (time) => onGrid(time) <= playhead + HAIR);
  return clickedWord() ?? (playhead === start ? $first : Math.max(begun - 1, 0));
}

const areLinesInUse = watchForUse(lines);
let marked = [];

function followWords(isJump) {
  const word = wordSpans[wordAtPlayhead()] ?? wordSpans.at(-1);
  if (word === marked[0] && !isJump) return;
  for (const old of marked) old.ariaCurrent = null;
  const cue = word.closest(".cue");
  marked = [word, cue];
  for (const now of marked) now.ariaCurrent = true;
  if (!isJump && areLinesInUse()) return;
  const [place, view] = [cue.getBoundingClientRect(), lines.getBoundingClientRect()];
  if (place.top < view.top || place.bottom > view.bottom) {
    lines.scrollTop += place.top - view.top - view.height / 3;
  }
}

if (cues.length) {
  if (!segmentsAreShots) on("edit", drawDividers);
  on("segment", markSelectedDivider);
  on("time", followWords);
  lines.addEventListener("click", ({ target }) => {
    const [divider, word] = [
      target.closest(".divider"),
      target.word ?? target.closest(".cue")?.word,
    ];
    if (!getSelection().isCollapsed) return;
    if (divider) goToSegment(divider.index);
    else if (word !== undefined) goToWord(word);
  });
}
