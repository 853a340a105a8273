"use strict";

// How many entries are shown at first, and how many each "Show more" adds.
const PAGE = 60;
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'", nbsp: " " };

const main = document.querySelector("main");
const [filter, summary, status, more] = ["filter", "summary", "matches", "more"].map((id) =>
  document.getElementById(id),
);
// A late entry is a <noscript> that holds its markup as text, until it is first shown.
const entries = Array.from(main.querySelectorAll(".entry, noscript"), (element) => ({ element }));
const isBuilt = (element) => element.localName !== "noscript";
let words = [];
let matching = [];
let shown = 0;

// Ignores case, accents and the shape of apostrophes.
function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/[‘’]/g, "'").toLowerCase();
}

// The contents of class "text" in an element and in the heading that it is under. They are read
// from the markup, so that filtering builds only the entries that it shows.
function textOf(element) {
  const heading = element.parentElement.firstElementChild;
  const markup =
    (heading.localName === "h2" ? heading.outerHTML : "") +
    (isBuilt(element) ? element.outerHTML : element.textContent);
  const parts = Array.from(markup.matchAll(/text"[^<>]*>([^<]*)/g), (match) => match[1]);
  return fold(parts.join("\n").replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]));
}

function matches(text) {
  return words.every((word) => text.includes(word));
}

// Points to the matches in something that is open: its articles, and the folds that hold more.
function mark(open) {
  for (const part of open.querySelectorAll(":scope > details, :scope > ul > li > *")) {
    part.classList.toggle("match", words.length > 0 && matches(textOf(part)));
    if (part.open) mark(part);
  }
}

function showMore() {
  const next = matching.slice(shown, shown + PAGE);
  for (const entry of next) {
    if (!isBuilt(entry.element)) {
      const holder = entry.element;
      holder.insertAdjacentHTML("afterend", holder.textContent);
      entry.element = holder.nextElementSibling;
      holder.remove();
    }
    entry.element.hidden = false;
    if (entry.element.open) mark(entry.element);
  }
  shown += next.length;
  more.hidden = shown === matching.length;
  return next;
}

function applyFilter() {
  for (const { element } of entries) if (isBuilt(element)) element.hidden = true;
  words = fold(filter.value).split(/\s+/).filter(Boolean);
  const filtered = words.length > 0;
  matching = entries.filter((entry) => !filtered || matches((entry.text ??= textOf(entry.element))));
  shown = 0;
  showMore();

  const [found, all] = [matching, entries].map((list) => list.length.toLocaleString("en"));
  main.classList.toggle("filtered", filtered);
  summary.hidden = filtered;
  status.textContent = filtered ? `Matching ${main.dataset.entries}: ${found} of ${all}` : "";
}

filter.addEventListener("input", () => {
  applyFilter();
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
});
more.addEventListener("click", () => showMore()[0].element.querySelector("summary").focus());
main.addEventListener("toggle", ({ target }) => target.open && mark(target), { capture: true });
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== filter && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    filter.focus();
  } else if (event.key === "Escape") {
    filter.value = "";
    applyFilter();
  }
});

applyFilter();
