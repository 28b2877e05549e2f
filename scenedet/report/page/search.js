// Search in the words and the titles, across caption lines and whatever the case and accents.

const query = $("#search input");
const UNSPACED = /(?<=[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}]) /gu;

const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{Mn}'’]/gu, "")
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
    .replace(UNSPACED, "")
    .trimStart();

/** All the words as one folded text, and where each starts in it. Made at the first search. */
let haystack = null;
let matches = [];
let shownMatch = -1;

function foldedWords() {
  const pieces = words.pieces.map(folded);
  let length = 0;
  const offsets = pieces.map((piece) => (length += piece.length) - piece.length);
  return { text: pieces.join(""), offsets };
}

function matchesInWords(needle) {
  const { text, offsets } = (haystack ??= foldedWords());
  const found = [];
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + needle.length)) {
    const [first, stop] = [countUpTo(offsets, at) - 1, countBefore(offsets, at + needle.length)];
    if (first !== found.at(-1)?.first) found.push({ first, stop });
  }
  return found;
}

const needleNow = () => folded(query.value).trim();
const titleMatches = ({ title }, needle = needleNow()) =>
  Boolean(needle && title && folded(title).includes(needle));

function markMatches(isFound) {
  for (const { first, stop } of matches) {
    for (const span of wordSpans.slice(first, stop)) span.classList.toggle("found", isFound);
  }
}

function search() {
  const needle = needleNow();
  markMatches(false);
  const inTitles = segments.flatMap((segment, index) =>
    titleMatches(segment, needle) ? { index, first: segment.$first, stop: segment.$first } : [],
  );
  matches = needle
    ? [...inTitles, ...matchesInWords(needle)].sort((a, b) => a.first - b.first)
    : [];
  shownMatch = Math.min(shownMatch, matches.length - 1);
  markMatches(true);
  showMatchCount();
  emit("search");
}

function showMatchCount() {
  const place =
    shownMatch < 0 ? `${matches.length} found` : `${shownMatch + 1} of ${matches.length}`;
  $("#search output").textContent = needleNow() && place;
}

function toMatch(step) {
  const from = step < 0 ? Math.max(shownMatch, 0) : shownMatch;
  shownMatch = (from + step + matches.length) % matches.length;
  const { index, first } = matches[shownMatch];
  if (index === undefined) goToWord(first);
  else goToSegment(index);
  showMatchCount();
}

function startSearch() {
  query.focus();
  query.select();
}

query.oninput = () => {
  shownMatch = -1;
  search();
};
query.onkeydown = (event) => {
  if (event.isComposing) return;
  if (event.key === "Enter" && matches.length) toMatch(event.shiftKey ? -1 : 1);
  if (event.key === "Escape") query.blur();
};
on("edit", () => query.value && search());
