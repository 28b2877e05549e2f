// Finding the video: beside the page, or wherever the user says that it is.
// A file is tried out of sight first, so that a wrong one costs nothing.

const ADVICE = hasPictures
  ? ` For a copy that plays, run this in the video's folder and reload: ${data.video.command}`
  : "";
let lastAttempt = 0;
let hasPicked = false;
let refusedFile = null;

function showTrouble(trouble) {
  $("#trouble").hidden = !trouble;
  $("#trouble p").textContent = trouble ?? "";
}

function setPlayable(playable) {
  isPlayable = playable;
  video.hidden = !playable;
  cueVideo();
  emit("player");
}

/** What the browser makes of a file, or null if it cannot open it. */
async function tried(address) {
  const trial = element("video", { preload: "auto", src: address });
  await new Promise((settled) => (trial.onloadeddata = trial.onerror = settled));
  const { error, duration: seconds, currentTime: start, videoWidth } = trial;
  trial.removeAttribute("src");
  trial.load();
  return error ? null : { address, seconds, start, hasPicture: videoWidth > 0 };
}

/** Some browsers count from a file's start, as we do, and others show its own timestamps. */
function originOfOriginal({ seconds, start }) {
  const { origin } = data.video;
  return start > 0 || seconds > duration + origin / 2 ? origin : 0;
}

/** A copy may lack the sound that came before the first picture. Its length tells how much. */
function originOfCopy({ seconds, start }) {
  const misfit = (lost) =>
    Math.min(...[0, start].map((at) => Math.abs(seconds - at - duration + lost)));
  const losses = [...(data.video?.leads ?? []), 0];
  const lost = losses.reduce((best, next) => (misfit(next) < misfit(best) - 0.001 ? next : best));
  return start - (Number.isFinite(seconds) ? lost : 0);
}

/** A copy in another format serves as well as the original, but another video must not. */
function hasRightLength({ seconds }, origin) {
  const slack = 1 + duration / 1000;
  // Where its clock starts late, the browser's idea of the length is no guide.
  if (origin > slack || seconds === Infinity) return true;
  const lengths = [duration, duration + Math.min(origin, 0), data.video?.seconds];
  if (frameEdges || data.video) return lengths.some((other) => Math.abs(seconds - other) < slack);
  return duration - 5 < seconds && seconds < 1.1 * duration + 20; // Credits follow the last words.
}

/** Play a file if it is the right one, and return what is wrong with it, if anything. */
async function useVideo(address, name, { isOriginal, isInsisted } = {}) {
  const attempt = ++lastAttempt;
  const file = await tried(address);
  if (attempt !== lastAttempt) return null;
  if (!file) {
    const moved = address.startsWith("blob:") ? "" : "it has moved, or ";
    return `Cannot play ${name}: ${moved}this browser lacks its format.${ADVICE}`;
  }
  const origin = isOriginal ? originOfOriginal(file) : originOfCopy(file);
  if (!isInsisted && !hasRightLength(file, origin)) {
    const lengths = `${clockTime(file.seconds)}, not ${clockTime(duration)}`;
    const choice = frameEdges ? "" : " To use it anyway, choose it again.";
    return `${name} is another video: it lasts ${lengths}.${choice}`;
  }
  const lacksPicture = hasPictures && !file.hasPicture;
  if (!lacksPicture || !isPlayable) {
    [isPlayable, videoOrigin, video.src] = [false, origin, address];
    lastTime =
      frameEdges || file.seconds === Infinity
        ? duration
        : Math.max(duration, file.seconds - origin);
    document.body.classList.add("with-sound");
    if (file.hasPicture) document.body.classList.replace("words-only", "with-words");
  }
  return lacksPicture ? `This browser plays only the sound of ${name}.${ADVICE}` : null;
}

async function usePickedFile(file) {
  if (!file) return;
  if (/\.(json|srt|vtt|html)$/i.test(file.name)) return showTrouble(`${file.name} is no video.`);
  hasPicked = true;
  const identity = `${file.name} ${file.size}`;
  const trouble = await useVideo(URL.createObjectURL(file), file.name, {
    isOriginal: identity === `${data.video?.name} ${data.video?.bytes}`,
    isInsisted: !frameEdges && identity === refusedFile,
  });
  refusedFile = trouble && identity;
  showTrouble(trouble);
}

async function findVideo() {
  if (!data.video) return showTrouble("To play the recording, drop it on this page.");
  const { address, name, preview } = data.video;
  const trouble = await useVideo(address, name, { isOriginal: true });
  const isHelped = trouble && hasPictures && !(await useVideo(preview, name));
  if (!isHelped && !hasPicked) showTrouble(trouble);
}

video.addEventListener("loadeddata", () => setPlayable(true));
video.addEventListener("error", () => {
  setPlayable(false);
  showTrouble(`This browser cannot go on playing the video.${ADVICE}`);
});

$("#picker").addEventListener("change", ({ target }) => {
  usePickedFile(target.files[0]);
  target.value = ""; // Or choosing the same file again would be no change.
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  usePickedFile(event.dataTransfer.files[0]);
});

setPlayable(false);
findVideo();
