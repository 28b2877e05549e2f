// Frames and seconds, and how they are written.

/** When each frame starts, then when the last ends. Null where the result has no frames. */
const frameEdges = data.frameSteps && (await unpackedEdges(data.frameSteps));

async function unpackedEdges(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const steps = new Float64Array(await new Response(stream).arrayBuffer());
  let microseconds = 0;
  return steps.map((step) => (microseconds += step) / 1e6);
}

const frameAt = (time) => clamp(countUpTo(frameEdges, time) - 1, 0, frameEdges.length - 2);

const frameStart = (time) => (frameEdges ? frameEdges[frameAt(time)] : time);

/** The nearest time at which a boundary can lie. */
const onGrid = (time) =>
  frameEdges ? frameEdges[nearestIndex(frameEdges, time)] : Math.round(time * 1000) / 1000;

const finestStep = (time, step) =>
  frameEdges ? neighbour(frameEdges, time, step) : onGrid(time + step / 10);

const two = (number) => String(number).padStart(2, "0");

/** As 2:05 or 1:02:05, followed by so many decimals. */
function clockTime(time, decimals = 0) {
  const milliseconds = Math.round(time * 1000);
  const seconds = Math.floor(milliseconds / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const whole = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
  const fraction = String(milliseconds % 1000).padStart(3, "0");
  return decimals ? `${whole}.${fraction.slice(0, decimals)}` : whole;
}

const lengthText = (seconds) =>
  seconds < 59.5 ? `${seconds.toFixed(seconds < 9.95 ? 1 : 0)} s` : clockTime(Math.round(seconds));

/** The SMPTE label of a frame, counted on from the video's own start timecode. */
function timecode(frame) {
  const start = /^(\d+):(\d+):(\d+)([:;])(\d+)$/.exec(result.start_timecode ?? "");
  if (!start || !result.frame_rate) return null;
  const [numerator, denominator] = result.frame_rate.split("/");
  const rate = Math.round(numerator / denominator);
  // Drop-frame timecode skips labels at the start of every minute but each tenth.
  const dropped = start[4] === ";" ? Math.round(rate / 15) : 0;
  const minutes = 60 * start[1] + +start[2];
  const skipped = dropped * (minutes - Math.floor(minutes / 10));
  let count = frame + (60 * minutes + +start[3]) * rate + +start[5] - skipped;
  const tenMinutes = 600 * rate - 9 * dropped;
  const minutesIn = Math.floor(Math.max((count % tenMinutes) - dropped, 0) / (60 * rate - dropped));
  count += dropped * (9 * Math.floor(count / tenMinutes) + minutesIn);
  const seconds = Math.floor(count / rate);
  const parts = [Math.floor(seconds / 3600) % 24, Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map(two).join(":") + start[4] + two(count % rate);
}
