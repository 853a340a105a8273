"use strict";

// Only this many entries are laid out at a time, which is what keeps a long page quick.
const PAGE = 60;

const main = document.querySelector("main");
const [filter, summary, status, more] = ["filter", "summary", "matches", "more"].map((id) =>
  document.getElementById(id),
);
const entries = [...main.querySelectorAll(".entry")];
const texts = new Map();
let words = [];
let matching = [];
let shown = 0;

// Ignores case, accents and the shape of apostrophes.
function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/[‘’]/g, "'").toLowerCase();
}

// What the filter sees of an element: users' text, with the query that it is under, if any.
function textOf(element) {
  if (!texts.has(element)) {
    const parts = [...element.querySelectorAll(".text")];
    const heading = element.parentElement.firstElementChild;
    if (heading.tagName === "H2") parts.push(heading.firstElementChild);
    texts.set(element, fold(parts.map((part) => part.textContent).join("\n")));
  }
  return texts.get(element);
}

function matches(element) {
  return words.every((word) => textOf(element).includes(word));
}

// Points to the matches inside an entry, the folded ones too.
function mark(entry) {
  for (const part of entry.querySelectorAll(".article, details")) {
    part.classList.toggle("match", words.length > 0 && matches(part));
  }
}

function showMore() {
  const next = matching.slice(shown, shown + PAGE);
  for (const entry of next) {
    entry.classList.add("shown");
    if (entry.open) mark(entry);
  }
  shown += next.length;
  more.hidden = shown === matching.length;
  return next;
}

function applyFilter() {
  for (const entry of matching.slice(0, shown)) entry.classList.remove("shown");
  words = fold(filter.value).split(/\s+/).filter(Boolean);
  matching = entries.filter(matches);
  shown = 0;
  showMore();

  const filtered = words.length > 0;
  const [found, all] = [matching, entries].map((list) => list.length.toLocaleString("en"));
  main.classList.toggle("filtered", filtered);
  summary.hidden = filtered;
  status.textContent = filtered ? `Matching ${main.dataset.entries}: ${found} of ${all}` : "";
}

filter.addEventListener("input", () => {
  applyFilter();
  scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
});
more.addEventListener("click", () => showMore()[0].querySelector("summary").focus());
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

main.classList.add("paged");
applyFilter();
