// Handing over the corrected result: as a file, or on the clipboard.

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  say(`Sent ${name} to your downloads.`);
}

function save() {
  finishTitle();
  download(data.saveAs, correctedJson());
  savedSegments = segments;
  keep();
}

const downloadAs = (suffix, format) => () => download(data.stem + suffix, format(segments));

/** Give the chapters to `use`, or show why YouTube would not take them. */
async function withYoutubeChapters(use) {
  const { text, dropped, refusal, index } = youtube(segments, data.isHumanMade || anyCorrection());
  if (index !== undefined) goToSegment(index);
  if (refusal) return say(refusal);
  await use(text);
  const lost = counted(dropped, "boundary", "boundaries");
  if (dropped) say(`${$("#message").textContent} YouTube's limits left no room for ${lost}.`);
}

const downloadChapters = (text) => download(`${data.stem}.chapters.txt`, text);

async function copyChapters(text) {
  try {
    await navigator.clipboard.writeText(text);
    say("Copied the chapters. Paste them into the video's description.");
  } catch {
    downloadChapters(text); // A page that is served without HTTPS has no clipboard.
  }
}
