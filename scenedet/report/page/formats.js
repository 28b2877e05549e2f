// The segments as chapters, a table and an edit list. Each function mirrors its namesake in
// `scenedet.formats`, and a test holds the two to the same bytes.

const oneLine = (text) =>
  text.replace(/[\p{Cc}\p{Cs}\p{White_Space}]+/gu, " ").replace(/^ | $/g, "");
const byteCount = (text) => new TextEncoder().encode(text).length;

function titleOf({ title, kind }, index) {
  const isBlank = /^[\p{White_Space}\x1c-\x1f]*$/u.test(title ?? "");
  return oneLine(isBlank ? `${capital((kind || noun).toLowerCase())} ${index + 1}` : title);
}

const milliseconds = (time) => roundEven(time * 1000);

function fullClock(time) {
  const total = milliseconds(time);
  const parts = [3600_000, 60_000, 1000].map(
    (unit, at) => Math.floor(total / unit) % (at ? 60 : Infinity),
  );
  return `${parts.map(two).join(":")}.${String(total % 1000).padStart(3, "0")}`;
}

function webvtt(list) {
  const entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
  const blocks = list.map((segment, at) => {
    const title = titleOf(segment, at).replace(/[&<>]/g, (sign) => entities[sign]);
    return `${at + 1}\n${fullClock(segment.start)} --> ${fullClock(segment.end)}\n${title}\n`;
  });
  return ["WEBVTT - chapters\n", ...blocks].join("\n");
}

function ffmetadata(list) {
  const blocks = list.map((segment, at) => {
    const title = titleOf(segment, at)
      .replace(/[=;#\\]/g, "\\$&")
      .replace(/\\$/, "\\ ");
    const times = `START=${milliseconds(segment.start)}\nEND=${milliseconds(segment.end)}`;
    return `[CHAPTER]\nTIMEBASE=1/1000\n${times}\ntitle=${title}\n`;
  });
  return [";FFMETADATA1\n", ...blocks].join("\n");
}

function sceneCsv(list) {
  const extra = ["title", "kind"].filter((name) => list.some((segment) => segment[name]));
  const rows = list.map((segment, at) => [
    at + 1,
    ...timeCells(segment),
    ...extra.map((name) => textCell(segment[name] ?? "")),
  ]);
  const text = [[...data.csvHeader, ...extra.map(capital)], ...rows]
    .map((row) => `${row.join(",")}\n`)
    .join("");
  return /[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text;
}

function timeCells({ start, end, start_frame: first, end_frame: stop }) {
  const frames = first != null && stop != null ? [first + 1, stop, stop - first] : ["", "", ""];
  const floored = (time) => Math.floor(1000 * time + 1e-3) / 1000;
  // Only a sixteenth can lie exactly between two thousandths, where `toFixed` rounds up.
  const decimals = (time) =>
    (Number.isInteger(time * 16) ? milliseconds(time) / 1000 : time).toFixed(3);
  const times = [floored(start), floored(end), end - start];
  return times.flatMap((time, at) => [frames[at], fullClock(time), decimals(time)]);
}

/** No spreadsheet takes it for a formula. */
function textCell(text) {
  const guarded = oneLine(text).replace(/(^|;)(?=[' "]*[=+\-@\uff1d\uff0b\uff0d\uff20])/g, "$1'");
  return /[",]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

function edl(list) {
  const { reel, file, dropsFrames } = editList;
  const spans = segmentsAreShots ? list : [...list, ...shots];
  const known = spans.flatMap((span) => [span.start_frame, span.end_frame]);
  const byFrames = countsFrames([...known, frameEdges && frameEdges.length - 1]);
  const lines = [
    `TITLE: ${oneLine(result.source)}`,
    `FCM: ${dropsFrames ? "" : "NON-"}DROP FRAME`,
    "",
  ];
  let [reached, number] = [editList.first, 0];
  list.forEach((segment, at) => {
    const first = Math.max(timecodeCount(segment.start, byFrames), reached);
    const stop = timecodeCount(segment.end, byFrames);
    if (first >= stop) return;
    reached = stop;
    const [from, to] = [first, stop].map(timecodeLabel);
    const event = `${String(++number).padStart(3, "0")}  ${reel.padEnd(8)} AA/V  C       `;
    lines.push(`${event} ${from} ${to} ${from} ${to}`, `* FROM CLIP NAME: ${file}`);
    lines.push(`* LOC: ${from} GREEN   ${titleOf(segment, at)}`, "");
  });
  return lines.join("\n");
}

const YOUTUBE = { leastSeconds: 10, leastChapters: 3, bytes: 5000, titleLetters: 100 };

/** Either `text` and the number of segments `dropped`, or a `refusal` and the `index` at fault. */
function youtube(list, isHumanMade) {
  const starts = list.map(({ start }, at) => at && (isSpoken ? Math.floor : roundEven)(start));
  const sizes = list.map((segment, at) => byteCount(youtubeLine(starts[at], titleOf(segment, at))));
  const inTime = range(1, list.length);
  const length = (at) => list[at].end - list[at].start;
  const byStrength = inTime.toSorted(
    (a, b) => list[b].confidence - list[a].confidence || length(b) - length(a),
  );
  const kept = [byStrength, inTime]
    .map((order) => youtubeFitting(order, starts, sizes))
    .find((indexes) => indexes.length >= YOUTUBE.leastChapters);
  const rule = `chapters of ${YOUTUBE.leastSeconds} s or more`;
  if (!kept) return { refusal: `YouTube takes ${YOUTUBE.leastChapters} or more ${rule}.` };
  const index = list.findIndex(({ title }, at) => isHumanMade && title && !kept.includes(at));
  if (index >= 0) {
    const advice = "merge or lengthen it, or the one before";
    return { index, refusal: `YouTube takes ${rule}, and has no room for this one: ${advice}.` };
  }
  const lines = kept.map((at, place) => youtubeLine(starts[at], titleOf(list[at], place)));
  return { text: lines.join(""), dropped: list.length - kept.length };
}

function youtubeFitting(order, starts, sizes) {
  const [edges, kept] = [[0, Math.trunc(result.duration)], [0]];
  let room = YOUTUBE.bytes - sizes[0];
  for (const at of order) {
    const place = Math.min(countUpTo(edges, starts[at]), edges.length - 1);
    const gap = Math.min(starts[at] - edges[place - 1], edges[place] - starts[at]);
    if (gap < YOUTUBE.leastSeconds || sizes[at] > room) continue;
    edges.splice(place, 0, starts[at]);
    kept.push(at);
    room -= sizes[at];
  }
  return kept.sort((a, b) => a - b);
}

function youtubeLine(start, title) {
  const plain = title
    .replaceAll("<", "\u2039")
    .replaceAll(">", "\u203a")
    .replace(/(?<=\p{Nd}):(?=\p{Nd})/gu, "\ua789");
  return `${clockTime(start).padStart(5, "0")} ${[...plain].slice(0, YOUTUBE.titleLetters).join("")}\n`;
}
