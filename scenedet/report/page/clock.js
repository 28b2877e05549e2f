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
