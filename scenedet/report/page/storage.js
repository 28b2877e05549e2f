// Corrections are kept in the browser, under digests of the recording and of this result.

const RECORDING_KEY = `scenedet:corrections:${data.recording}:`;
const STORE_KEY = RECORDING_KEY + data.identity;
const PLACE_KEY = `scenedet:place:${data.identity}`;
const detectedIndex = new Map(result.segments.map((segment, index) => [segment, index]));
let savedSegments = segments;
let isKept = true;

/** A browser may refuse storage, or have no room left. */
function withStorage(use) {
  try {
    use(localStorage);
    return true;
  } catch {
    return false;
  }
}

function stored(key) {
  let value = null;
  withStorage((storage) => (value = parseExactly(storage.getItem(key) ?? "null")));
  return value;
}

const store = (key, value) => withStorage((storage) => storage.setItem(key, JSON.stringify(value)));

const packedList = (list) =>
  list === result.segments ? null : list.map((segment) => detectedIndex.get(segment) ?? segment);
const unpackedList = (list) =>
  list?.map((item) => (Number.isInteger(item) ? result.segments[item] : item)) ?? result.segments;

/** The last step is kept too, so that even dropping everything can be undone after a reload. */
function keep() {
  const step = done.at(-1);
  const isSaved = segments === savedSegments;
  isKept = store(STORE_KEY, {
    list: packedList(segments),
    step: step && { ...step, list: packedList(step.list) },
    isSaved,
    unsaved: anyCorrection() && !isSaved ? { ...correctionsIn(segments), at: Date.now() } : null,
    wordCount: words.pieces.length,
  });
  emit("kept");
}

function restore() {
  const { list, step, isSaved } = stored(STORE_KEY) ?? {};
  segments = unpackedList(list);
  savedSegments = isSaved ? segments : result.segments;
  done.length = undone.length = 0;
  if (step) done.push({ ...step, list: unpackedList(step.list) });
}

restore();
on("edit", (isStored) => isStored || keep());

addEventListener("storage", ({ key }) => {
  if (key !== STORE_KEY) return;
  const { start } = segments[selected];
  restore();
  selected = segmentAt(start);
  emit("edit", true);
  emit("segment");
});

addEventListener("beforeunload", (event) => {
  finishTitle();
  if (!isKept && segments !== savedSegments) event.preventDefault();
});

/** Go to where the person was when they left the page, and from then on remember the place. */
function resume() {
  const place = stored(PLACE_KEY) ?? { selected: 0, playhead: segments[0].start, zoom: 1 };
  selected = Math.min(place.selected, segments.length - 1);
  emit("segment");
  setZoom(place.zoom);
  seek(place.playhead);
  if (anyCorrection()) say("Your earlier corrections are back.");
  const remember = () => store(PLACE_KEY, { selected, playhead, zoom });
  on("time segment view", () => video.paused && remember());
  addEventListener("pagehide", remember);
}
