// All that a person can do. Buttons, keys and the list of keys are made from this table.

const playable = () => isPlayable;
const atBoundary = () => selected > 0;
const unconfirmed = () => atBoundary() && segments[selected].confidence < 1;
const anyDoubt = () => segments.some((_, index) => boundaryState(index) === "doubtful");
const hasLevels = () => data.levels.length > 0;

/** These act once, however long their key is held or however fast their button is clicked. */
const ONCE = "merge split splitOther confirm kind here snap revert save adopt dismiss".split(" ");

// name: [label, keys, action, whether it can be done now]
const COMMAND_GROUPS = {
  "Get around": {
    play: ["Play or pause", ["Space", "K"], togglePlay, playable],
    shuttle: ["Play, then faster", ["L"], () => (video.paused ? play() : speedUp()), playable],
    faster: ["Change speed", [], speedUp, playable],
    rewind: ["Back five seconds", ["J"], () => lookAt(frameStart(playhead - 5))],
    back: [`Previous ${stepName}`, ["←"], () => stepAlong(-1)],
    forward: [`Next ${stepName}`, ["→"], () => stepAlong(1)],
    frameBack: [`Previous ${fineName}`, ["Shift+←", ","], () => stepFinely(-1)],
    frameForward: [`Next ${fineName}`, ["Shift+→", "."], () => stepFinely(1)],
    previous: [`Previous ${noun}`, ["↑"], () => toSegment(-1)],
    next: [`Next ${noun}`, ["↓"], () => toSegment(1)],
    home: ["To the start", ["Home"], () => goToSegment(0)],
    end: ["To the end", ["End"], () => goToTime(duration)],
    search: ["Search words and titles", ["/", "Ctrl+F"], startSearch],
    previousMatch: ["Previous match", [], () => toMatch(-1), () => matches.length],
    nextMatch: ["Next match", [], () => toMatch(1), () => matches.length],
  },
  Check: {
    nextDoubt: ["Next doubtful boundary", ["N"], () => toDoubt(1), anyDoubt],
    previousDoubt: ["Previous doubtful boundary", ["Shift+N"], () => toDoubt(-1), anyDoubt],
    across: ["Play across the boundary", ["P"], playAcross, () => playable() && atBoundary()],
    confirm: ["Keep the boundary", ["C"], () => confirmBoundary(selected), unconfirmed],
  },
  View: {
    zoomIn: ["Zoom in", ["+", "="], () => setZoom(zoom * 2)],
    zoomOut: ["Zoom out", ["-"], () => setZoom(zoom / 2), () => zoom > 1],
    zoomFit: ["Show the whole timeline", ["0"], () => setZoom(1), () => zoom > 1],
    help: ["List the keys", ["?"], () => $("dialog").showModal()],
    theme: ["Light or dark", [], () => toggleTheme()],
    mute: ["Sound on or off", [], () => (video.muted = !video.muted), playable],
    pick: ["Choose the video file", [], () => $("#picker").click()],
  },
  Correct: {
    split: ["Split at the playhead", ["S"], () => splitAtPlayhead(false)],
    splitOther: ["Split, with the opposite snapping", ["Shift+S"], () => splitAtPlayhead(true)],
    merge: [`Merge into the ${noun} before`, ["M"], () => merge(selected), atBoundary],
    earlier: [
      `Move the boundary to the previous ${nudges.name}`,
      ["["],
      () => nudge(-1),
      atBoundary,
    ],
    later: [`Move the boundary to the next ${nudges.name}`, ["]"], () => nudge(1), atBoundary],
    justEarlier: [`Move it to the previous ${fineName}`, ["{"], () => nudge(-1, true), atBoundary],
    justLater: [`Move it to the next ${fineName}`, ["}"], () => nudge(1, true), atBoundary],
    here: ["Bring the nearest boundary here", ["B"], moveNearestHere, () => segments.length > 1],
    title: [`Title the ${noun}`, ["T"], editTitle],
    ...(hasBreaks && {
      kind: ["Story, advert or filler", ["A"], () => nextKind(selected)],
    }),
    fewer: [`Fewer ${nouns}`, ["<"], () => changeLevel(-1), hasLevels],
    more: [`More ${nouns}`, [">"], () => changeLevel(1), hasLevels],
    snap: ["Snap to cuts", ["G"], toggleSnapping, () => hasShotsWithin],
  },
  File: {
    undo: ["Undo", ["Ctrl+Z"], undo, () => done.length],
    redo: ["Redo", ["Ctrl+Shift+Z", "Ctrl+Y"], redo, () => undone.length],
    revert: ["Drop all corrections", [], revert, anyCorrection],
    adopt: ["Lay them over this result", [], adoptEarlier],
    dismiss: ["Leave them on the earlier page", [], dismissEarlier],
    save: ["Save as JSON", ["Ctrl+S"], save],
    copyYoutube: ["For the video's description", [], () => withYoutubeChapters(copyChapters)],
    youtube: ["For the video's description", [], () => withYoutubeChapters(downloadChapters)],
    webvtt: ["For web players", [], downloadAs(".chapters.vtt", webvtt)],
    ffmetadata: ["For FFmpeg", [], downloadAs(".ffmeta", ffmetadata)],
    csv: ["For spreadsheets", [], downloadAs(".csv", sceneCsv)],
    edl: ["For editing programs", [], downloadAs(".edl", edl), () => editList],
  },
};
