// Which entries are on the page: those that match the filter, a page at a time.

// How many entries are shown at first, and how many each "Show more" adds.
const PAGE = 60;
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'", nbsp: " " };

const main = document.querySelector("main");
const [filter, summary, status, more] = ["filter", "summary", "matches", "more"].map((id) =>
  document.getElementById(id),
);
// A late entry is a <noscript> that holds its markup as text, until it is first shown.
const entries = Array.from(main.querySelectorAll(".entry, noscript"), (element) => ({
  element,
  section: element.parentElement,
}));
const isBuilt = (element) => element.localName !== "noscript";
let gradeOf = null;
let matching = [];
let shown = 0;

// The folded contents of the classes "text" and "source" in an element and in its section's
// heading. They are read from the markup, so that filtering builds only the entries that it shows.
function searchedIn(element, section) {
  const heading = section?.querySelector(":scope > h2")?.outerHTML ?? "";
  const markup = heading + (isBuilt(element) ? element.outerHTML : element.textContent);
  const [text, sources] = [/<[^<>]*text"[^<>]*>([^<]*)/g, /<bdi class="source">([^<]*)/g].map((tag) => {
    const parts = Array.from(markup.matchAll(tag), (match) => match[1]);
    return fold(parts.join("\n").replace(/&(#?\w+);/g, (_, name) => ENTITIES[name]));
  });
  return { text, sources };
}

// Points to the matches in an entry or a fold: its names and, if it is open, its articles and folds.
function mark(element) {
  const inside = element.open ? ", :scope > details, :scope > ul > li > *" : "";
  for (const part of element.querySelectorAll(":scope > summary .names > *" + inside)) {
    part.classList.toggle("match", gradeOf !== null && gradeOf(searchedIn(part)) !== NO_MATCH);
    if (part.open) mark(part);
  }
}

function showMore(count = PAGE) {
  const next = matching.slice(shown, shown + count);
  for (const entry of next) {
    if (!entry.section.isConnected) main.append(entry.section);
    if (isBuilt(entry.element)) {
      entry.section.append(entry.element);
    } else {
      entry.section.insertAdjacentHTML("beforeend", entry.element.textContent);
      entry.element = entry.section.lastElementChild;
    }
    mark(entry.element);
  }
  shown += next.length;
  more.hidden = shown === matching.length;
  return next;
}

// The entries that match, best first, with those of one section kept together.
function bestMatches() {
  const graded = entries.map((entry) => {
    entry.searched ??= searchedIn(entry.element, entry.section);
    return { entry, grade: gradeOf(entry.searched) };
  });
  const found = graded.filter(({ grade }) => grade !== NO_MATCH).sort((a, b) => a.grade - b.grade);
  const bySection = new Map(found.map(({ entry }) => [entry.section, []]));
  for (const { entry } of found) bySection.get(entry.section).push(entry);
  return Array.from(bySection.values()).flat();
}

function applyFilter() {
  for (const { element, section } of entries) {
    section.remove();
    element.remove();
  }
  gradeOf = grader(filter.value);
  matching = gradeOf ? bestMatches() : entries;
  shown = 0;
  showMore();

  const [found, all] = [matching, entries].map((list) => list.length.toLocaleString("en"));
  main.classList.toggle("filtered", gradeOf !== null);
  summary.hidden = gradeOf !== null;
  status.textContent = gradeOf ? `Matching ${main.dataset.entries}: ${found} of ${all}` : "";
}

more.addEventListener("click", () => showMore()[0].element.querySelector("summary").focus());
main.addEventListener("toggle", ({ target }) => target.open && mark(target), { capture: true });

