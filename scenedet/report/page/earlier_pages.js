// Unsaved corrections of this recording, made on a page that was written with other settings.

function newestElsewhere() {
  let keys = [];
  withStorage((storage) => (keys = Object.keys(storage)));
  return keys
    .filter((key) => key.startsWith(RECORDING_KEY) && key !== STORE_KEY)
    .map((key) => ({ key, record: stored(key) }))
    .filter(({ record }) => record?.unsaved?.kept.length || record?.unsaved?.removed.length)
    .sort((a, b) => b.record.unsaved.at - a.record.unsaved.at)[0];
}

let elsewhere;

function offerEarlier() {
  elsewhere = newestElsewhere();
  $("#offer").hidden = !elsewhere;
}

/** That page keeps its corrections. They are only offered no more. */
function dismissEarlier() {
  store(elsewhere.key, { ...elsewhere.record, unsaved: null });
  offerEarlier();
}

function adoptEarlier() {
  const { unsaved, wordCount } = elsewhere.record;
  const own = correctionsIn(segments);
  // Places in another transcript mean nothing in this one.
  const retimed = (s) => ({ ...s, text: undefined, $first: openingWord(s.start), $stop: -1 });
  const theirs = wordCount === words.pieces.length ? unsaved.kept : unsaved.kept.map(retimed);
  const both = { kept: [...theirs, ...own.kept], removed: [...unsaved.removed, ...own.removed] };
  commit(corrected(segments, both, new Set()), 0, "brought over the earlier corrections");
  goToSegment(0);
  if (isKept) dismissEarlier();
}
