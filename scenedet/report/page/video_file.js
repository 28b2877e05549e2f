// Finding the video: beside the page, or wherever the user says that it is.

let videoName = data.video?.name ?? result.source;

function videoState(playable, trouble) {
  isPlayable = playable;
  video.hidden = !playable;
  $("#trouble").hidden = !trouble;
  $("#trouble p").textContent = trouble ?? "";
  cueVideo();
  emit("player");
}

function loadVideo(address) {
  isPlayable = false;
  video.src = address;
}

function usePickedFile(file) {
  if (!file) return;
  videoName = file.name;
  document.body.classList.replace("words-only", "with-words");
  loadVideo(URL.createObjectURL(file));
}

/** Some browsers count from a file's start, as we do, and others show its own timestamps. */
function originOfClock() {
  if (videoName !== data.video?.name) return video.currentTime;
  const { origin } = data.video;
  return video.currentTime > 0 || video.duration > duration + origin / 2 ? origin : 0;
}

/** A copy in another format serves as well as the original, but another video must not. */
function hasRightLength() {
  const lengths = [duration, data.video?.seconds];
  const slack = 1 + duration / 1000;
  if (videoOrigin > slack) return true; // Then the browser's idea of the length is no guide.
  if (!frameEdges) return video.duration > duration - 60; // A transcript may end before its video.
  return video.duration === Infinity || lengths.some((s) => Math.abs(video.duration - s) < slack);
}

video.addEventListener("loadeddata", () => {
  videoOrigin = originOfClock();
  if (!hasRightLength()) {
    const lengths = `${clockTime(video.duration)}, not ${clockTime(duration)}`;
    videoState(false, `${videoName} is another video: it lasts ${lengths}.`);
  } else if (hasPictures && !video.videoWidth) {
    videoState(true, `This browser plays only the sound of ${videoName}. Choose an H.264 copy.`);
  } else {
    videoState(true);
  }
});

video.addEventListener("error", () => {
  const moved = video.src.startsWith("blob:") ? "" : "it has moved, or ";
  videoState(false, `Cannot play ${videoName}: ${moved}this browser lacks its format.`);
});

$("#picker").addEventListener("change", ({ target }) => usePickedFile(target.files[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  usePickedFile(event.dataTransfer.files[0]);
});

if (data.video) loadVideo(data.video.address);
else videoState(false, "This page was written without its video.");
