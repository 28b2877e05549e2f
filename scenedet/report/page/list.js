// The list of segments. Only the cards and tiles near the window exist, so its length is no cost.

const [HEADING, EXCERPT, PADDING, GAP, MARGIN] = [42, 42, 12, 4, 300];
const list = $("#list");
const showsTiles = hasPictures || shots.length > 0;
const grid = { columns: 1, width: 0, height: 0, heading: HEADING + (showsExcerpts ? EXCERPT : 0) };
let cardTops = [];

function measureList() {
  const room = list.clientWidth - 2 * PADDING + GAP;
  grid.columns = Math.max(Math.round(room / (pictures.aspect < 1 ? 68 : 104)), 1);
  grid.width = segmentsAreShots ? 88 : room / grid.columns;
  grid.height = Math.round((grid.width - GAP) / clamp(pictures.aspect, 0.75, 2)) + GAP;
  list.style.setProperty("--tile-width", `${grid.width - GAP}px`);
  list.style.setProperty("--tile-height", `${grid.height - GAP}px`);
  cardTops = [0];
  for (const segment of segments) cardTops.push(cardTops.at(-1) + cardHeight(segment));
  $("ol", list).style.height = `${cardTops.at(-1)}px`;
}

function cardHeight(segment) {
  if (segmentsAreShots) return grid.height + PADDING;
  if (!showsTiles) return grid.heading + 1;
  const rows = Math.ceil(tilesOf(segment).count / grid.columns);
  return grid.heading + rows * grid.height - GAP + PADDING + 1;
}

function drawList() {
  const [top, bottom] = [list.scrollTop - MARGIN, list.scrollTop + list.clientHeight + MARGIN];
  const first = Math.max(countUpTo(cardTops, top) - 1, 0);
  const indexes = range(first, Math.min(countUpTo(cardTops, bottom), segments.length));
  // A title that is being typed stays, even if the list scrolls away from it.
  const focused = document.activeElement.closest(".card")?.index;
  if (focused < segments.length && !indexes.includes(focused)) indexes.push(focused);
  for (const card of keepChildren(
    $("ol", list),
    indexes.sort((a, b) => a - b),
    makeCard,
  )) {
    const [cardTop, cardBottom] = [cardTops[card.key], cardTops[card.key + 1]];
    fillCard(card, card.key);
    Object.assign(card, { ariaCurrent: card.key === selected, ariaSetSize: segments.length });
    Object.assign(card.style, { top: `${cardTop}px`, height: `${cardBottom - cardTop}px` });
    card.classList.toggle("found", titleMatches(card.segment));
    if (showsTiles) drawStrip(card, top - cardTop, bottom - cardTop);
  }
}

function drawStrip(card, top, bottom) {
  const tiles = tilesOf(card.segment);
  const tilesAbove = (y) => Math.floor((y - grid.heading) / grid.height) * grid.columns;
  const first = clamp(tilesAbove(top), 0, tiles.count - 1);
  const shown = range(first, clamp(tilesAbove(bottom), first + 1, tiles.count));
  const playing = card.key === segmentAt(playhead) ? tiles.at(playhead) : null;
  for (const tile of keepChildren($(".strip", card), shown, makeTile)) {
    fillTile(tile, tiles.edge(tile.key), tiles.edge(tile.key + 1), tile.key === 0);
    tile.ariaCurrent = tile.key === playing;
    tile.style.left = `${(tile.key % grid.columns) * grid.width}px`;
    tile.style.top = `${Math.floor(tile.key / grid.columns) * grid.height}px`;
  }
}

/** Bring a time into view, with room above for the shots that lead up to it. */
function revealInList(time) {
  const index = segmentAt(time);
  const row = Math.floor(tilesOf(segments[index]).at(time) / grid.columns);
  const top = cardTops[index] + (row && grid.heading + row * grid.height);
  const bottom = Math.min(top + grid.heading + grid.height, cardTops[index + 1]);
  if (top < list.scrollTop || bottom > list.scrollTop + list.clientHeight) {
    list.scrollTop = top - list.clientHeight / 3;
  }
}

function editTitle() {
  revealInList(segments[selected].start);
  drawList();
  const title = $(
    ".title",
    [...$("ol", list).children].find((card) => card.index === selected),
  );
  title.focus();
  title.select();
}

const isListInUse = watchForUse(list);

function layOutList() {
  measureList();
  drawList();
}

list.classList.toggle("one-shot-each", segmentsAreShots);
list.addEventListener("scroll", drawList);
new ResizeObserver(layOutList).observe(list);
on("edit", layOutList);
on("segment search", drawList);
on("time", (isJump) => {
  if (isJump || !(isListInUse() || titleBeingTyped())) revealInList(playhead);
  drawList();
});
