// One segment in the list: its heading, its first words and the tiles of its shots.

/** A segment's tiles start at its own start and at each cut inside it. */
function tilesOf({ start, end }) {
  const [first, stop] = hasShotsWithin ? [countUpTo(cuts, start), countBefore(cuts, end)] : [0, 0];
  const count = Math.max(stop - first, 0) + 1;
  const edge = (at) => (at === 0 ? start : at === count ? end : cuts[first + at - 1]);
  const at = (time) => clamp(countUpTo(cuts, time) - first, 0, count - 1);
  return { count, edge, at };
}

const titleBeingTyped = () =>
  document.activeElement.matches(".title") ? document.activeElement : null;

/** A title becomes an edit when its field is left, so that a cancelled one leaves no trace. */
function finishTitle(field = titleBeingTyped()) {
  const card = field?.closest(".card");
  if (!card || card.segment !== segments[card.index]) return;
  const title = field.value.trim();
  if (title !== card.shownTitle) retitle(card.index, title);
}

function makeCard() {
  const card = fromTemplate("#card");
  const title = $(".title", card);
  title.onfocus = () => pickSegment(card.index);
  title.oninput = () => (title.dir = directionOf(title.value));
  title.onblur = () => finishTitle(title);
  title.onkeydown = ({ key, isComposing }) => {
    if (isComposing || !["Enter", "Escape"].includes(key)) return;
    if (key === "Escape") showTitle(card);
    finishTitle(title);
    title.blur();
  };
  card.onclick = ({ target }) => target.closest("button, input") || goToSegment(card.index);
  $(".number", card).onclick = () => goToSegment(card.index);
  $(".kind", card).onclick = () => {
    pickSegment(card.index);
    nextKind(card.index);
  };
  $(".merge", card).onclick = () => {
    pickSegment(card.index);
    merge(card.index);
  };
  $(".kind", card).hidden = !hasBreaks;
  $(".excerpt", card).hidden = !showsExcerpts;
  return card;
}

function showTitle(card) {
  const [field, value] = [$(".title", card), card.segment.title ?? ""];
  Object.assign(field, { value, dir: directionOf(value) });
  card.shownTitle = field.value.trim(); // A field holds no line breaks.
}

function fillCard(card, index) {
  const segment = segments[index];
  if (card.segment === segment && card.index === index) return;
  Object.assign(card, { segment, index, ariaPosInSet: index + 1 });
  const [title, kind, label] = [$(".title", card), $(".kind", card), segmentName(index)];
  $(".number", card).textContent = index + 1;
  labelButton($(".number", card), `Go to ${label}`);
  showTitle(card);
  title.placeholder = capital(label);
  title.ariaLabel = `Title of ${label}`;
  kind.textContent = segment.kind ?? "set kind";
  kind.dataset.state = isAside(segment) ? "aside" : segment.kind ? "" : "unset";
  labelButton(kind, `Change the kind of ${label}: ${segment.kind ?? "none"}`);
  const length = element("span", {}, ` · ${lengthText(segment.end - segment.start)}`);
  $(".times", card).replaceChildren(clockTime(segment.start), length);
  showBelief($(".belief", card), index, true);
  $(".merge", card).disabled = index === 0;
  labelButton($(".merge", card), `Merge ${label} into the one before`);
  if (showsExcerpts) showText($(".excerpt", card), textOf(segment, 80).slice(0, 600));
}

function makeTile() {
  const tile = fromTemplate("#tile");
  $(".shot", tile).onclick = () => goToTime(tile.start);
  $(".split", tile).onclick = () => split(segmentAt(tile.start), tile.start) && seek(tile.start);
  labelButton($(".split", tile), `Start a ${noun} with this shot`);
  return tile;
}

function fillTile(tile, start, end, isFirst) {
  $(".split", tile).hidden = isFirst;
  if (tile.start === start && tile.end === end) return;
  Object.assign(tile, { start, end });
  showPicture($("img", tile), pictureIndex((start + end) / 2, start, end));
  $("span", tile).textContent = lengthText(end - start);
  labelButton($(".shot", tile), `Shot of ${lengthText(end - start)} at ${clockTime(start, 3)}`);
}

const showsExcerpts = isSpoken && words.pieces.length > 0;

// A finger on the timeline would leave the field focused, and its title unfinished.
addEventListener(
  "pointerdown",
  ({ target }) => target.matches(".title") || titleBeingTyped()?.blur(),
  true,
);
