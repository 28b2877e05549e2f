// The words and their times. A word belongs to the segment that holds its middle.

const words = data.words ?? { pieces: [], middles: [], lines: [] };
const lineStarts = words.lines.map(([start]) => start);

const wordStarts = words.middles.map((middle, at) => (middle + (words.middles[at - 1] ?? 0)) / 2);
for (const [start, firstWord] of words.lines) wordStarts[firstWord] = start;

const wordsBefore = (time) => countWhile(words.middles, (middle) => middle < time);
const joinedWords = (first, stop) => words.pieces.slice(Math.max(first, 0), stop).join("").trim();

/** A segment keeps its own text until one of its ends moves. */
function textOf(segment, mostWords = Infinity) {
  const first = wordsBefore(segment.start);
  return segment.text ?? joinedWords(first, Math.min(wordsBefore(segment.end), first + mostWords));
}
