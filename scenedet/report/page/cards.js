// One segment in the list: its heading, its first words and the tiles of its shots.

/** A segment's tiles start at its own start and at each cut inside it. */
function tilesOf({ start, end }) {
  const [first, stop] = hasShotsWithin ? [countUpTo(cuts, start), countBefore(cuts, end)] : [0, 0];
  const count = Math.max(stop - first, 0) + 1;
  const edge = (at) => (at === 0 ? start : at === count ? end : cuts[first + at - 1]);
  const at = (time) => clamp(countUpTo(cuts, time) - first, 0, count - 1);
  return { count, edge, at };
}

function makeCard() {
  const card = fromTemplate("#card");
  const title = $(".title", card);
  let typing;
  const retitle = () => {
    const label = `titled ${segmentName(card.index)}`;
    amend(card.index, { title: title.value.trim() || undefined }, label, typing);
  };
  title.onfocus = () => (typing = { before: title.value });
  title.oninput = retitle;
  title.onkeydown = ({ key, isComposing }) => {
    if (isComposing || !["Enter", "Escape"].includes(key)) return;
    if (key === "Escape" && title.value !== typing.before) {
      title.value = typing.before;
      retitle();
    }
    title.blur();
  };
  $(".number", card).onclick = () => seek(segments[card.index].start);
  $(".excerpt", card).onclick = $(".number", card).onclick;
  $(".kind", card).onclick = () => nextKind(card.index);
  $(".merge", card).onclick = () => merge(card.index);
  $(".kind", card).hidden = !hasBreaks;
  $(".excerpt", card).hidden = !showsExcerpts;
  return card;
}

function fillCard(card, index) {
  const segment = segments[index];
  if (card.segment === segment && card.index === index) return;
  Object.assign(card, { segment, index, ariaPosInSet: index + 1 });
  const [title, kind, label] = [$(".title", card), $(".kind", card), segmentName(index)];
  $(".number", card).textContent = index + 1;
  labelButton($(".number", card), `Go to ${label}`);
  if (title.value.trim() !== (segment.title ?? "")) title.value = segment.title ?? "";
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
  if (showsExcerpts) $(".excerpt", card).textContent = textOf(segment, 80).slice(0, 600);
}

function makeTile() {
  const tile = fromTemplate("#tile");
  $(".shot", tile).onclick = () => seek(tile.start);
  $(".split", tile).onclick = () => split(tile.start) && seek(tile.start);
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
