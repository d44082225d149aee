// Conveniences only: every page works without this file.
"use strict";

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

// A list comes before any verdict. This fetches the first ones, and puts their number in the address.
async function checkFirst() {
  const address = document.getElementById("progress")?.dataset.first;
  if (!address) return;
  const status = document.getElementById("check-status");
  status.textContent = "Checking the first ones…";
  try {
    const answer = await fetch(address);
    if (!answer.ok) throw new Error(answer.statusText);
    refresh(new DOMParser().parseFromString(await answer.text(), "text/html"));
    history.replaceState(null, "", address + location.hash);
    announce(document.querySelector("#progress p")?.textContent ?? "Every prediction is checked.");
  } catch {
    status.textContent = "Checking has stopped, because the reading room did not answer.";
  }
}

document.addEventListener("click", (event) => {
  if (event.target.matches("[data-copy]")) copy(event.target);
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
checkFirst();
