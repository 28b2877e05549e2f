// The heading, the theme, and the first drawing of everything.

const THEME_KEY = "scenedet:theme";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

function toggleTheme() {
  const isDark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
  root.dataset.theme = isDark ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME_KEY, root.dataset.theme));
  emit("theme");
}

on("edit", () => {
  const parts = [
    counted(segments.length, noun, nouns),
    hasShotsWithin && (result.partial_shots ? "only some of the cuts" : counted(shots.length, "shot", "shots")),
    clockTime(duration),
    result.unreadable?.length && counted(result.unreadable.length, "damaged part", "damaged parts"),
  ];
  $("#summary").textContent = parts.filter(Boolean).join(" · ");
  const doubts = doubtfulIndexes().length;
  $("#doubt-count").textContent = doubts ? `${doubts} doubtful` : "None doubtful";
  $("#doubts").classList.toggle("some", doubts > 0);
});

on("edit kept", () => {
  const unsaved = isKept ? "kept" : "lost";
  const state = segments !== savedSegments ? unsaved : anyCorrection() ? "saved" : "untouched";
  $("#kept").dataset.state = state;
  $("#kept").textContent = {
    untouched: "",
    saved: "Saved",
    kept: "Unsaved · kept in this browser",
    lost: "Unsaved · this browser cannot keep it",
  }[state];
});

if (cues.length) {
  document.body.className = hasPictures || shots.length ? "with-words" : "words-only";
  document.body.classList.toggle("with-sound", Boolean(data.video));
}
$("[data-command=snap]").hidden = !hasShotsWithin;
$("#levels").hidden = !data.levels.length;
$("#doubts").hidden = !hasConfidence;
withStorage((storage) => (root.dataset.theme = storage.getItem(THEME_KEY) ?? ""));
prefersDark.addEventListener("change", () => emit("theme"));
emit("theme");
emit("edit", true);
resume();
offerEarlier();
