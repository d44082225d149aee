// Conveniences only: every page works without this file.
"use strict";

const MOMENT = 400; // milliseconds of waiting that need no explanation
const LABEL_SHOWN = 2500;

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
  clearTimeout(button.reset);
  button.reset = setTimeout(() => (button.textContent = "Copy"), LABEL_SHOWN);
}

// Takes over the parts of a newer copy of this page, but for any that the reader is working in.
function refresh(page) {
  const read = scrollY && [...document.querySelectorAll(".result[id]")].find((row) => row.getBoundingClientRect().bottom > 0);
  const top = read && read.getBoundingClientRect().top;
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
    if (old.matches(":target, .returned")) fresh.classList.add("returned");
    old.replaceWith(fresh);
    if (focused) (twin || document.getElementById("results")).focus({ preventScroll: true });
  }
  if (read && top < innerHeight) scrollBy(0, (document.getElementById(read.id) ?? read).getBoundingClientRect().top - top);
  showCopyButtons();
}

function twinOf(element, within) {
  const name = (one) => one.id || one.getAttribute("href") || one.parentElement.id + one.textContent;
  return [within, ...within.querySelectorAll(element.localName)].find((other) => name(other) === name(element));
}

async function fetchPage(address) {
  const answer = await fetch(address).catch(() => Promise.reject(new Error("The reading room did not answer. Is it still running?")));
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  if (!answer.ok) throw new Error(page.querySelector("main [role=alert]")?.textContent ?? "The reading room met a fault.");
  return { page, url: answer.url, next: answer.headers.get("Refresh")?.replace("0; url=", "") };
}

// Follows the steps of /check without leaving the list, and gives the page that they end at, or nothing if they fail.
async function check(address) {
  const box = document.getElementById("progress");
  const [words, bar, buttons, failure] = ["p", "progress", ".buttons", "#check-failure"].map((part) => box.querySelector(part));
  const before = [words, buttons].map((part) => [part, [...part.childNodes]]);
  const hadFocus = buttons.contains(document.activeElement);
  const stop = Object.assign(document.createElement("a"), { className: "button quiet", textContent: "Stop" });
  const [value, max] = [bar.value, bar.max];
  failure.hidden = true;
  try {
    for (;;) {
      const step = await fetchPage(address);
      if (!step.next) return step;
      const done = step.page.getElementById("done");
      Object.assign(bar, { max: done.max, value: done.value });
      words.textContent = `Checking against later reports: ${done.value.toLocaleString("en")} of ${done.max.toLocaleString("en")} done…`;
      stop.href = step.page.getElementById("stop").getAttribute("href");
      if (!stop.isConnected) {
        buttons.replaceChildren(stop);
        if (hadFocus) stop.focus();
      }
      stop.hidden = !done.value && !hadFocus; // with nothing checked, its page would only start again
      address = step.next;
    }
  } catch (error) {
    for (const [part, nodes] of before) part.replaceChildren(...nodes);
    Object.assign(bar, { max, value });
    Object.assign(failure, { hidden: false, textContent: `Checking has stopped. ${error.message}` });
    if (hadFocus) buttons.firstElementChild.focus();
  }
}

// A list comes before any verdict. This fetches the first ones, and puts their number in the address.
async function checkFirst() {
  const address = document.getElementById("progress")?.dataset.first;
  const end = address && (await check(address));
  if (!end) return;
  refresh(end.page);
  history.replaceState(null, "", end.url + location.hash);
  announce(document.querySelector("#progress p")?.textContent ?? "Every prediction is checked.");
}

// Some pages take seconds to work out, and a browser hardly shows that it is waiting. A file leaves the page as it is.
let waiting;
function showBusy(words) {
  clearTimeout(waiting);
  document.getElementById("busy").textContent = "";
  if (words) waiting = setTimeout(() => (document.getElementById("busy").textContent = words), MOMENT);
}

function leaveFor(address, words = "Working…") {
  const url = new URL(address, location);
  const isThisPage = url.hash && url.pathname + url.search === location.pathname + location.search;
  if (url.origin === location.origin && !isThisPage && !/\.\w+$/.test(url.pathname)) showBusy(words);
}

document.addEventListener("click", async (event) => {
  if (event.target.matches("[data-copy]")) copy(event.target);
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (!link.matches("[data-check]")) return leaveFor(link.getAttribute("href"), link.dataset.busy);
  event.preventDefault();
  const end = await check(link.href);
  if (end) location.replace(end.url); // the rows themselves may be others now
});
document.addEventListener("submit", (event) => {
  if (event.target.method !== "get" || event.submitter?.matches("[data-file]")) return;
  leaveFor(event.submitter?.getAttribute("formaction") ?? event.target.getAttribute("action") ?? "");
});
addEventListener("pageshow", () => showBusy(""));

// A date that is typed in "Read as of" holds whichever form is sent, and Enter there is "Set".
const asOf = document.getElementById("as-of");
document.addEventListener("formdata", (event) => {
  if (event.target.method === "get" && asOf.value !== asOf.defaultValue) event.formData.set("as_of", asOf.value);
}, true);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") showBusy("");
  if (event.key !== "Enter" || event.target !== asOf || event.isComposing) return;
  event.preventDefault();
  document.getElementById("set").click();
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
