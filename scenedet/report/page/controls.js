// Binding the commands to buttons and keys, and listing the keys.

const KEY_NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };
const keyLabel = (key) => (/Mac|iP/.test(navigator.platform) ? key.replace("Ctrl+", "⌘") : key);
const commands = new Map();
const commandOfKey = new Map();

for (const [heading, group] of Object.entries(COMMAND_GROUPS)) {
  const section = element("section", {}, element("h3", {}, heading));
  for (const [id, [label, keys, run, isPossible = () => true]] of Object.entries(group)) {
    commands.set(id, { label, keys, run, isPossible, isOnce: ONCE.includes(id) });
    for (const key of keys) commandOfKey.set(key, commands.get(id));
    const caps = keys.map((key) => element("kbd", {}, keyLabel(key)));
    if (keys.length) section.append(element("p", {}, element("span", {}, label), ...caps));
  }
  $("#keys").append(section);
}

const buttons = [...document.querySelectorAll("[data-command]")];
for (const button of buttons) {
  const { label, keys, run, isOnce } = commands.get(button.dataset.command);
  button.title = keys.length ? `${label} (${keyLabel(keys[0])})` : label;
  if (button.matches(".tool")) button.ariaLabel = label;
  button.classList.toggle("once", isOnce);
  button.onclick = () => run();
}

on("segment player view search", () => {
  for (const button of buttons)
    button.disabled = !commands.get(button.dataset.command).isPossible();
});

/** A sign counts as typed, whichever modifiers the keyboard needs for it. */
function keyOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }) {
  const isSign = /^[!-@[-`{-~]$/.test(key);
  if (altKey && !isSign) return null;
  // On a keyboard of another script, a letter goes by its place.
  const letter = /^[^ -~]$/.test(key) && code.startsWith("Key") ? code.at(-1) : key.toUpperCase();
  const control = (ctrlKey && !altKey) || metaKey ? "Ctrl+" : "";
  return (
    control + (shiftKey && !isSign ? "Shift+" : "") + (KEY_NAMES[key] ?? (key[1] ? key : letter))
  );
}

addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const command = commandOfKey.get(key);
  const isTyping = event.target.matches("input") && !["Ctrl+S", "Ctrl+F"].includes(key);
  const pressesButton = key === "Space" && event.target.matches("button");
  if (event.repeat && event.target.matches(".once")) event.preventDefault();
  if (!command || isTyping || pressesButton || $("dialog").open) return;
  event.preventDefault();
  if (command.isPossible() && !(event.repeat && command.isOnce)) command.run();
});

// A click leaves no focus on its button, so that Space goes on meaning play.
addEventListener("mousedown", (event) => {
  if (!event.target.closest("button")) return;
  event.preventDefault();
  document.activeElement.blur();
});

// An edit moves other things under the pointer, so the rest of a double click must reach none.
let isClickSpent = false;
for (const type of ["mousedown", "click"]) {
  const guard = (event) => {
    if (event.detail > 1 && isClickSpent) {
      event.preventDefault();
      event.stopPropagation();
    } else if (type === "click") isClickSpent = Boolean(event.target.closest(".once"));
  };
  addEventListener(type, guard, true);
}

$("#menu").addEventListener(
  "click",
  ({ target }) => target.closest("button") && $("#menu").hidePopover(),
);
