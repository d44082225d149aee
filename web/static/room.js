// Conveniences only: every page works without this file.
"use strict";

const CHECKED_UNASKED = 200;

function announce(message) {
  document.getElementById("announcer").textContent = message;
}

function showCopyButtons() {
  for (const button of document.querySelectorAll("[data-copy]")) button.hidden = false;
}

async function copy(button) {
  const citation = button.previousElementSibling;
  getSelection().selectAllChildren(citation);
  try {
    await navigator.clipboard.writeText(citation.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: now copy it"; // browsers keep the clipboard from pages that other machines serve
  }
  announce(button.textContent);
}

// Takes over the parts of a newer copy of this page, but for any that the reader is working in.
function refresh(page) {
  for (const { id } of document.querySelectorAll("[data-live]")) {
    const [old, fresh] = [document.getElementById(id), page.getElementById(id)];
    if (!old || !fresh) continue;
    const focused = old.contains(document.activeElement) && document.activeElement;
    const isTyping = [...old.querySelectorAll("input")].some((box) => box === focused || box.value !== box.defaultValue);
    const selection = getSelection();
    if (isTyping || (!selection.isCollapsed && old.contains(selection.anchorNode))) continue;
    for (const details of old.querySelectorAll("details[open][id]")) page.getElementById(details.id)?.setAttribute("open", "");
    const twin = focused && twinOf(focused, fresh);
    if (focused && !twin && id !== "progress") continue;
    old.replaceWith(fresh);
    if (focused) (twin || document.getElementById("results")).focus({ preventScroll: true });
  }
  showCopyButtons();
}

function twinOf(element, within) {
  const name = (one) => one.id || one.getAttribute("href") || one.parentElement.id + one.textContent;
  return [within, ...within.querySelectorAll(element.localName)].find((other) => name(other) === name(element));
}

// Asks for verdicts a slice at a time: the first few hundred unasked, and the rest at the press of a button.
const checking = {
  wanted: CHECKED_UNASKED,
  isRunning: false,

  get hasWork() {
    const progress = document.getElementById("progress")?.dataset;
    if (!progress || !Number(progress.unchecked)) return false;
    if (this.wanted === Infinity) return true;
    const isShort = Number(progress.checked) < this.wanted || Number(progress.onView) > 0;
    return this.wanted > 0 && isShort && !("wait" in progress); // a list of the unchecked would empty itself
  },

  async run() {
    this.label();
    if (this.isRunning || !this.hasWork) return;
    this.isRunning = true;
    try {
      while (this.hasWork) {
        const answer = await fetch(document.getElementById("progress").dataset.check);
        if (!answer.ok) throw new Error(answer.statusText);
        refresh(new DOMParser().parseFromString(await answer.text(), "text/html"));
        this.label();
      }
      announce(document.querySelector("#progress p")?.textContent ?? "Every prediction is checked.");
    } catch {
      this.wanted = 0;
      announce("Checking has stopped, because the reading room did not answer.");
    }
    this.isRunning = false;
    this.label();
  },

  label() {
    const button = document.getElementById("check");
    if (button) button.textContent = this.hasWork ? "Stop checking" : "Check the rest";
  },

  toggle() {
    this.wanted = this.hasWork ? 0 : Infinity;
    this.run();
  },
};

document.addEventListener("click", (event) => {
  if (event.target.matches("[data-copy]")) copy(event.target);
  if (event.target.id === "check") {
    event.preventDefault();
    checking.toggle();
  }
});

// One key press is one label: a second, before the next sentence is shown, would overwrite the first.
let isLeaving = false;
addEventListener("pageshow", () => (isLeaving = false));
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target.matches("input, textarea")) return;
  const keys = (control) => control.dataset.keys.split(" ");
  const control = [...document.querySelectorAll("[data-keys]")].find((one) => keys(one).includes(event.key.toLowerCase()));
  if (control && !isLeaving) {
    event.preventDefault();
    isLeaving = true;
    control.click();
  }
});

showCopyButtons();
checking.run();
