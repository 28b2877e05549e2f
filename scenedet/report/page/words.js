// The words and their times. A segment holds the words from its `$first` up to its `$stop`.
// That place is its own, since a story's time goes to a cut and its text starts with a sentence.

const words = data.words ?? { pieces: [], middles: [], lines: [], sentences: [], reach: 0 };
const lineStarts = words.lines.map(([start]) => start);

const wordStarts = words.middles.map((middle, at) => (middle + (words.middles[at - 1] ?? 0)) / 2);
for (const [start, firstWord] of words.lines) wordStarts[firstWord] = start;
const sentenceStarts = words.sentences.map((firstWord) => wordStarts[firstWord]);

const wordsBefore = (time) => countWhile(words.middles, (middle) => middle < time);
const joinedWords = (first, stop) => words.pieces.slice(first, stop).join("").trim();

/** A segment keeps its own text until it gains or loses a word. */
const textOf = ({ text, $first, $stop }, mostWords = Infinity) =>
  text ?? joinedWords($first, Math.min($stop, $first + mostWords));

/** Whether an export would still let the text of a boundary at this time start with this word. */
const fitsTime = (word, time) =>
  wordsBefore(time - words.reach) <= word && word <= wordsBefore(time + words.reach);

const [SENTENCE_SECONDS, TRIM_SECONDS] = [1.5, 1];

/** The first word of a boundary at this time: the wanted one, a sentence's, or else the next. */
function openingWord(time, wanted = null) {
  if (wanted !== null && fitsTime(wanted, time)) return wanted;
  const word = words.sentences[nearestIndex(sentenceStarts, time)];
  const isClose = isSpoken && Math.abs(wordStarts[word] - time) <= SENTENCE_SECONDS;
  return isClose && fitsTime(word, time) ? word : wordsBefore(time);
}

/** A boundary keeps its first word if its time is only trimmed, or moves towards that word. */
function wordKept({ start, $first }, time) {
  const said = wordStarts[$first];
  const isTrim = Math.abs(time - start) <= TRIM_SECONDS;
  return isTrim || Math.abs(time - said) <= Math.abs(start - said) ? $first : null;
}

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/gu;
const countIn = (text, pattern) => text.match(pattern)?.length ?? 0;
const isMostlyRightToLeft = (text) => 2 * countIn(text, RIGHT_TO_LEFT) > countIn(text, /\p{L}/gu);
const speechIsRightToLeft = isMostlyRightToLeft(joinedWords(0, 2000));

/** A browser goes by the first letter, which in Arabic may be that of a name such as BBC. */
function directionOf(text) {
  const isInLanguage = speechIsRightToLeft && text.search(RIGHT_TO_LEFT) >= 0;
  return isInLanguage || isMostlyRightToLeft(text) ? "rtl" : "ltr";
}

const showText = (holder, text) =>
  Object.assign(holder, { textContent: text, dir: directionOf(text) });
