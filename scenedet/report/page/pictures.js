// The thumbnails, of which there is one or more for each shot.

const pictures = JSON.parse($("#pictures").textContent);
const hasPictures = pictures.seconds.length > 0;

/** The picture that best shows a time: one of the same segment or shot, if there is any. */
function pictureIndex(time, start, end) {
  const [first, stop] = [start, end].map((edge) => countBefore(pictures.seconds, edge));
  if (first < stop) return clamp(nearestIndex(pictures.seconds, time), first, stop - 1);
  const [shotStart, shotEnd] = shotAround(time);
  return shotStart < start || shotEnd > end ? pictureIndex(time, shotStart, shotEnd) : null;
}

function shotAround(time) {
  const next = countUpTo(cuts, time);
  return [cuts[next - 1] ?? 0, cuts[next] ?? duration];
}

function pictureAt(time, within = { start: 0, end: duration }) {
  const [start, end] = shotAround(time);
  return pictureIndex(time, Math.max(start, within.start), Math.min(end, within.end));
}

function showPicture(image, index) {
  image.hidden = index === null;
  if (index !== null && image.shown !== index) image.src = pictures.sources[(image.shown = index)];
}
