// The playhead and the video that follows it. Without a video, thumbnails follow it.

const ACROSS_SECONDS = 2;
const SETTLE_MILLISECONDS = 150;
/** Chrome skips a seek to where it already is. */
const NUDGE_SECONDS = 0.0001;
const SPEEDS = [1, 1.5, 2, 4];
const video = $("#screen video");
let playhead = 0;
let isPlayable = false;
/** What the browser's clock reads at our second 0. */
let videoOrigin = 0;
/** The end of the playhead's range. A video may outlast its transcript. */
let lastTime = duration;
/** While the video plays across a boundary, this holds its time. */
let across = null;

/** Labels may put a boundary inside a frame, and the playhead stays on it while that frame shows. */
function videoTime() {
  const time = frameStart(video.currentTime - videoOrigin);
  return time === frameStart(playhead) ? playhead : time;
}

// Chrome cannot seek to the end of an MP4 file whose clock starts late.
const canShow = (time) =>
  isPlayable && video.videoWidth > 0 && videoOrigin + time <= video.duration;

function setPlayhead(time, isJump) {
  playhead = time < lastTime ? Math.max(time, 0) : frameStart(lastTime);
  emit("time", isJump);
}

function seek(time) {
  across = null;
  setPlayhead(time, true);
  cueVideo();
}

/** Aim inside the frame: at its very start, rounding shows the frame before. */
function cueVideo(player = video, time = playhead) {
  if (!isPlayable) return;
  const inside = frameEdges ? Math.min((finestStep(time, 1) - time) / 2, 0.02) : 0;
  seekPlayer(player, Math.max(videoOrigin + time + inside, 0));
}

/** After two seeks in quick succession, Chrome may leave the first one's frame on the screen. */
function seekPlayer(player, seconds) {
  const isRushed = player.onseeked !== null;
  const settle = () => {
    if (player.seeking) return;
    player.onseeked = null;
    if (isRushed && player.paused) seekPlayer(player, player.currentTime + NUDGE_SECONDS);
  };
  clearTimeout(player.settling);
  player.onseeked = () => {
    clearTimeout(player.settling);
    player.settling = setTimeout(settle, SETTLE_MILLISECONDS);
  };
  player.currentTime = seconds;
}

function play() {
  if (finestStep(playhead, 1) >= lastTime) goToSegment(0);
  video.play().catch(() => {}); // A pause before playing has begun rejects it.
}

const togglePlay = () => (video.paused ? play() : video.pause());

function playAcross() {
  const { start } = segments[selected];
  seek(frameStart(start - ACROSS_SECONDS));
  across = start;
  play();
}

const followVideo = beforePaint(() => {
  if (video.paused) return;
  if (across !== null && video.currentTime - videoOrigin >= across + ACROSS_SECONDS) video.pause();
  else if (!video.seeking) {
    const time = videoTime();
    if (across === null) playOn(playhead, time);
    setPlayhead(time, false);
  }
  followVideo();
});

function showTransport() {
  const icon = (command, id) => $(`[data-command=${command}] use`).setAttribute("href", `#i-${id}`);
  icon("play", video.paused ? "play" : "pause");
  icon("mute", video.muted ? "muted" : "sound");
  $("#speed").textContent = `${video.playbackRate}×`;
}

for (const type of ["play", "pause", "volumechange", "ratechange", "emptied"]) {
  video.addEventListener(type, showTransport);
}
video.addEventListener("play", followVideo);
// Stop on a whole frame, so that a split falls on the picture that is shown.
video.addEventListener("pause", () => seek(across ?? videoTime()));
video.addEventListener("click", () => isPlayable && togglePlay());

on("time player", () => {
  const frame = frameEdges && frameAt(playhead);
  const details = frameEdges ? [timecodeAt(playhead), `frame ${frame}`] : [];
  $("#position strong").textContent = clockTime(playhead, 3);
  $("#position span").textContent = details.filter(Boolean).join(" · ");
  const segment = segments[segmentAt(playhead)];
  showPicture($("#still"), canShow(playhead) ? null : pictureAt(playhead, segment));
});
