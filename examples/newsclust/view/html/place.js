// The keyboard, and the reader's place: it outlasts filtering, reloading and following a link.

const STORAGE_KEY = `newsclust ${location.pathname}`;
// Where the reader was before typing in the filter.
let placeBeforeFilter = null;

// A place is an entry and its height in the window, so it holds when the page is written anew.
function placeOf(element) {
  return { id: element.id, top: element.firstElementChild.getBoundingClientRect().top, shown };
}

function currentPlace() {
  const places = matching.slice(0, shown).map(({ element }) => placeOf(element));
  const place = places.findLast(({ top }) => top <= 0) ?? places[0];
  return scrollY > 0 && place ? place : { shown };
}

function goTo(place) {
  const idOf = ({ element }) => element.id || element.textContent.match(/ id="([^"]*)/)[1];
  const position = place.id ? matching.findIndex((entry) => idOf(entry) === place.id) : -1;
  // The page must go on far enough below the entry to be scrolled to it.
  const wanted = position < place.shown ? place.shown : position + PAGE;
  showMore(Math.max(0, wanted - shown));
  if (position < 0) return scrollTo(0, 0);
  scrollBy(0, placeOf(matching[position].element).top - place.top);
}

function changeFilter() {
  applyFilter();
  if (gradeOf === null) goTo(placeBeforeFilter ?? { shown });
  else scrollTo(0, Math.min(scrollY, document.querySelector("header").offsetHeight));
}

// A reader who has moved on to one of the matches stays with it.
function clearFilter() {
  const focused = document.activeElement;
  const entry = focused.closest(".entry");
  if (entry) placeBeforeFilter = { ...placeOf(entry), shown: placeBeforeFilter?.shown ?? PAGE };
  filter.value = "";
  changeFilter();
  focused.focus({ preventScroll: true });
}

const foldsOf = (element) => [element, ...element.querySelectorAll("details")];

function saveState() {
  const open = entries
    .filter(({ element }) => element.open)
    .map(({ element }) => [element.id, foldsOf(element).map((fold) => fold.open)]);
  const state = { typed: filter.value, open, place: currentPlace(), placeBeforeFilter };
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(state));
}

function restoreState() {
  const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  const state = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
  history.scrollRestoration = "manual";
  if (!isReturn || !state) return;
  filter.value = state.typed;
  placeBeforeFilter = state.placeBeforeFilter;
  applyFilter();
  goTo(state.place);
  for (const [id, open] of state.open) {
    const element = document.getElementById(id);
    if (element) foldsOf(element).forEach((fold, position) => (fold.open = open[position]));
  }
  // Opening them has moved the entries below.
  goTo(state.place);
}

filter.addEventListener("beforeinput", () => filter.value || (placeBeforeFilter = currentPlace()));
filter.addEventListener("input", changeFilter);
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.isComposing) return;
  if (event.key === "/" && event.target !== filter) {
    event.preventDefault();
    filter.focus({ preventScroll: true });
    filter.select();
  } else if (event.key === "Enter" && event.target === filter) {
    event.preventDefault();
    if (gradeOf) main.querySelector("summary")?.focus();
  } else if (event.key === "Escape" && filter.value) {
    event.preventDefault();
    clearFilter();
  }
});

applyFilter();
addEventListener("pagehide", saveState);
// Last, since a browser that is set to store nothing throws here.
restoreState();
