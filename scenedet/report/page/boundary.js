// The boundary that opens the current segment, with what comes just before and after it.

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
  $("span", figure).textContent = text;
}

/** Thumbnails tell scenes apart. To judge a cut, or a place inside a shot, takes the very frames. */
function showFrames() {
  const { start } = segments[currentIndex()];
  const isWanted = shotAt.has(start) ? segmentsAreShots && transitionAt(start) === "cut" : true;
  const isShown = isWanted && frameEdges && currentIndex() > 0 && canShow(start) && video.paused;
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
on("edit", beforePaint(showFrames)); // The playhead follows a boundary after it has moved.
video.addEventListener("pause", showFrames);

on("edit segment", () => {
  const index = currentIndex();
  const [before, after] = [segments[index - 1], segments[index]];
  $("#boundary").dataset.state = boundaryState(index);
  $("#boundary h2").textContent =
    `${capital(segmentName(index))} starts at ${clockTime(after.start, 3)}`;
  showBelief($("#boundary .chip"), index, false);

  // Only words that are spoken close to the boundary tell anything about it.
  const [edge, most] = [wordsBefore(after.start), hasPictures ? 7 : 14];
  const first = Math.max(edge - most, wordsBefore(Math.max(after.start - 15, before?.start)));
  const stop = Math.min(edge + most, wordsBefore(Math.min(after.start + 15, after.end)));
  const [last, next] = [before ? joinedWords(first, edge) : "", joinedWords(edge, stop)];
  showSide(
    $("#before"),
    before ? pictureAt(before.end - 0.001, before) : null,
    last && `…\u00a0${last}`,
  );
  showSide($("#after"), pictureAt(after.start, after), next && `${next}\u00a0…`);
});
