// Corrections are kept in the browser, under a digest of the result and its pictures.

const STORE_KEY = `scenedet:corrections:${data.identity}`;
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

function keep() {
  const list = segments.map((segment) => detectedIndex.get(segment) ?? segment);
  isKept = withStorage((storage) =>
    segments === result.segments
      ? storage.removeItem(STORE_KEY)
      : storage.setItem(STORE_KEY, JSON.stringify({ list, saved: segments === savedSegments })),
  );
  emit("kept");
}

function restore() {
  withStorage((storage) => {
    const kept = parseExactly(storage.getItem(STORE_KEY) ?? "null");
    const list = kept?.list.map((item) => (Number.isInteger(item) ? result.segments[item] : item));
    segments = list ?? result.segments;
    savedSegments = kept?.saved ? segments : result.segments;
  });
}

restore();
if (segments !== result.segments) say("Your earlier corrections are back.");
on("edit", (isStored) => isStored || keep());

addEventListener("storage", ({ key }) => {
  if (key !== STORE_KEY) return;
  restore();
  done.length = undone.length = 0;
  emit("edit", true);
});

addEventListener("beforeunload", (event) => {
  if (!isKept && segments !== savedSegments) event.preventDefault();
});
