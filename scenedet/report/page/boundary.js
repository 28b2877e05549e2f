// The boundary that opens the selected segment, with what comes just before and after it.

const transitionAt = (time) => shotAt.get(time)?.transition?.kind;

function showBelief(chip, index, isBrief) {
  const state = (chip.dataset.state = boundaryState(index));
  const percent = `${Math.floor(segments[index].confidence * 100)}%`;
  const detected = hasConfidence ? percent : transitionAt(segments[index].start);
  const doubtful = isBrief ? `${percent} ?` : `${percent} · doubtful`;
  chip.textContent = { first: "", checked: "✓ checked", doubtful, detected }[state] ?? "";
  chip.title = hasConfidence && state !== "checked" ? "Confidence in this boundary" : "";
}

function showSide(figure, picture, text) {
  showPicture($("img", figure), picture);
  showText($("span", figure), text);
}

/** Thumbnails tell scenes apart. To judge a cut, or a place inside a shot, takes the very frames. */
function showFrames() {
  const { start } = segments[selected];
  const isWanted = shotAt.has(start) ? segmentsAreShots && transitionAt(start) === "cut" : true;
  const isShown = isWanted && frameEdges && selected > 0 && canShow(start) && video.paused;
  for (const player of document.querySelectorAll(".sides video")) {
    player.hidden = !isShown;
    if (!isShown) continue;
    const time = player.closest("#before") ? finestStep(start, -1) : start;
    if (player.src !== video.src) player.src = video.src;
    else if (player.cued === time) continue;
    cueVideo(player, (player.cued = time));
  }
}

on("segment player", showFrames);
video.addEventListener("pause", showFrames);

on("segment", () => {
  const [before, after] = [segments[selected - 1], segments[selected]];
  $("#boundary").dataset.state = boundaryState(selected);
  $("#boundary h2").textContent =
    `${capital(segmentName(selected))} starts at ${clockTime(after.start, 3)}`;
  showBelief($("#boundary .chip"), selected, false);

  // Only words that are spoken close to the boundary tell anything about it.
  const most = hasPictures ? 7 : 14;
  const lastWords = ({ $first, $stop }) =>
    joinedWords(Math.max($stop - most, $first, wordsBefore(after.start - 15)), $stop);
  const stop = Math.min(after.$first + most, after.$stop, wordsBefore(after.start + 15));
  const [last, next] = [before ? lastWords(before) : "", joinedWords(after.$first, stop)];
  showSide(
    $("#before"),
    before ? pictureAt(before.end - 0.001, before) : null,
    last && `…\u00a0${last}`,
  );
  showSide($("#after"), pictureAt(after.start, after), next && `${next}\u00a0…`);
});
