// Carries ticked rows from page to page, until the tab is closed. Without this file, each page's ticks are its own.
"use strict";

(() => {
  const form = document.getElementById("picking");
  if (!form) return;
  const boxes = () => [...form.elements].filter((box) => box.type === "checkbox");
  const nameOf = (box) => `${box.name}=${box.value}`;
  const stored = () => new Set(JSON.parse(sessionStorage.getItem("picked") ?? "[]"));
  const store = (picks) => sessionStorage.setItem("picked", JSON.stringify([...picks]));
  const isWhole = "whole" in form.dataset; // the page of picked rows shows just what its address names

  function show() {
    if (isWhole) return;
    const picks = stored();
    const elsewhere = new Set(picks);
    for (const box of boxes()) {
      box.checked = picks.has(nameOf(box));
      elsewhere.delete(nameOf(box));
    }
    for (const field of form.querySelectorAll("[data-elsewhere]")) field.remove();
    for (const pick of elsewhere) {
      const [name, value] = pick.split("=");
      const field = Object.assign(document.createElement("input"), { type: "hidden", name, value });
      field.dataset.elsewhere = "";
      form.append(field);
    }
    const more = picks.size >= form.dataset.most ? ", the most there can be" : elsewhere.size ? `, ${elsewhere.size} on other pages` : "";
    document.getElementById("picked-count").textContent = picks.size ? `${picks.size} picked${more}:` : "Of the rows that you pick:";
  }

  document.addEventListener("change", ({ target }) => {
    if (target.form !== form || target.type !== "checkbox") return;
    const picks = stored();
    if (!target.checked) picks.delete(nameOf(target));
    else if (picks.size < form.dataset.most) picks.add(nameOf(target));
    store(picks);
    show();
  });
  form.addEventListener("reset", () => {
    store([]);
    show();
  });
  // Rows are replaced when their verdicts arrive.
  const watcher = new MutationObserver(show);
  for (const list of document.querySelectorAll("ol.results")) watcher.observe(list, { childList: true });
  addEventListener("pageshow", show);
  show();
})();
