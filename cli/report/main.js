// Hold what is filtered and chosen, and keep the address, the map, the list and the note in step with it.

const MOST_CHOICES = 10;

const search = byId("search");
let view = readAddress();
let matches = [];
let chosen = null;
// Whether the last step in the browser's history was a search, so that its further letters add no steps.
let isSearching = false;

const actions = report.is_served
  ? createActions(report, {
      chosen: () => chosen,
      open: (note) => open(note, false),
      advance,
      isDone: () => !matches.some(isUnsettled),
      redraw,
      take,
    })
  : null;
const detail = createDetail(report, actions, copyLink);
const counts = createCounts((name) => {
  filterBy({ show: view.show.includes(name) ? view.show.filter((other) => other !== name) : [...view.show, name] });
});
const list = createList((note, how) => {
  choose(note, how === "click");
  if (how === "enter") byId("detail").focus({ preventScroll: true });
  if (how !== "move" || byId("detail").getBoundingClientRect().top < 0) detail.visit();
});
const treemap = createTreemap((change) => filterBy(change));

function searchedText(note) {
  const places = note.anchors.flatMap(({ place, origin }) => [place, origin]).filter(Boolean);
  const words = [note.text, note.id, ...note.labels, ...note.anchors.map(({ id }) => id)];
  return [...words, ...places.flatMap(({ path, symbol }) => [path, symbol])].join("\n").toLowerCase();
}

function filter() {
  const words = view.query.toLowerCase().split(/\s+/).filter(Boolean);
  const scope = treemap.show(view.scope, view.area);
  matches = report.notes.filter(
    (note) =>
      (!view.show.length || view.show.some((name) => hasStatus(note, name))) &&
      (!scope || note.anchors.some(({ home }) => scope.paths.has(home))) &&
      words.every((word) => (note.searched ??= searchedText(note)).includes(word)),
  );
  const isFiltered = Boolean(words.length || view.show.length || scope);
  const share = isFiltered ? `${formatted(matches.length)} of ` : "";
  byId("count").textContent = share + counted(report.notes.length, "note") + (scope ? `, in ${scope.name}` : "");
  byId("clear").hidden = !isFiltered;
  if (search.value !== view.query) search.value = view.query;
  counts.press(view.show);
}

function show(note, linked) {
  chosen = note ?? null;
  list.show(matches, chosen);
  if (note) return detail.show(note, linked);
  const hidden = report.withheld.notes;
  const leftOut = hidden > 0 && [` Left out: ${counted(hidden, "private note")}. `, privateCommand()];
  if (report.notes.length) detail.say("No note matches.", leftOut);
  else if (hidden) detail.say("There are no shared notes.", leftOut);
  else detail.say("There are no notes yet. This says how to write one: ", commandLine("remember", "--help"));
}

function choose(note, isStep) {
  view = { ...view, id: note?.id ?? "" };
  if (!note || note !== chosen) show(note);
  else list.show(matches, note);
  writeAddress(view, isStep);
  isSearching = false;
}

function open(note, isStep) {
  choose(note, isStep);
  redraw(note);
  detail.visit(report.is_served);
}

function filterBy(change, isStep = true) {
  view = { ...view, ...change };
  filter();
  choose(matches.includes(chosen) ? chosen : matches[0], isStep);
}

// Returns whether the address has an id. One that names no one note never shows some other note in its place.
function followAddress() {
  view = readAddress();
  isSearching = false;
  filter();
  if (!view.id || view.id === "review") return show(matches[0]);
  const found = itemsWithId(report.notes, view.id);
  if (found.length && found.every(({ note }) => note === found[0].note)) {
    show(found[0].note, found[0].id);
    return true;
  }
  chosen = null;
  list.show(matches, null);
  const id = element("code", visible(view.id));
  if (found.length) {
    const link = ({ id, note }) =>
      withAttributes(element("a", note.text.slice(0, PREVIEW_CHARACTERS)), { href: `#${id}` });
    const choices = found
      .slice(0, MOST_CHOICES)
      .map((item) => element("li", element("code", item.id), " ", link(item)));
    detail.say(`${counted(found.length, "id")} start with `, id, ", such as:", element("ul", choices));
  } else {
    const isId = /^([nat]-)?[0-9a-f]+$/i.test(view.id);
    const why = ". It may be retracted, superseded, private, on another branch, or newer than this page. ";
    detail.say("Nothing on this page has the id ", id, isId ? [why, commandLine("show", view.id)] : ".");
  }
  return true;
}

// Show the next note that is in doubt. Those that were skipped come round again.
function advance() {
  const position = matches.indexOf(chosen);
  const next = [...matches.slice(position + 1), ...matches.slice(0, Math.max(position, 0))].find(isUnsettled);
  if (next) open(next, false);
}

function step(by) {
  const next = matches[Math.max(matches.indexOf(chosen) + by, 0)];
  if (next) open(next, false);
}

function redraw(note) {
  if (note === chosen) show(note);
  else list.show(matches, chosen);
}

// The server says how a note stands now. It keeps its row until the filters change, so the list does not shift.
function take(note, update) {
  const [now] = update.notes;
  for (const anchor of now?.anchors ?? []) if (anchor.graph !== null) anchor.graph += report.graphs.length;
  report.graphs.push(...update.graphs);
  report.files.push(...update.files.filter(({ path }) => !report.files.some((known) => known.path === path)));
  report.totals = update.totals;
  Object.assign(note, now, { searched: null, isRemoved: !now });
  if (!now) note.outcome ??= "no longer live";
  else if (note.outcome === "no longer live") note.outcome = null;
  const isBack = now && !report.notes.includes(note);
  if (isBack) report.notes.unshift(note);
  drawWhole();
  if (isBack) filter();
  if (isBack) open(note, false);
  else redraw(note);
}

function drawWhole() {
  const present = report.notes.filter((note) => !note.isRemoved);
  counts.draw(report.totals, present);
  treemap.load(report.name, report.files, present);
  detail.forgetNeighbours();
}

async function copyLink() {
  const link = new URL(addressOf({ ...view, id: chosen.id }), location.href).href;
  const button = byId("copy");
  try {
    await navigator.clipboard.writeText(link);
    button.textContent = report.is_served ? "Copied. It works here, until the server stops." : "Copied";
  } catch {
    // The browser may refuse the clipboard, so the link is shown to be copied by hand.
    const shown = element("code.command", link);
    button.after(shown);
    getSelection().selectAllChildren(shown);
  }
}

search.addEventListener("input", () => {
  filterBy({ query: search.value }, !isSearching);
  isSearching = true;
});
search.addEventListener("keydown", (event) => {
  if (event.isComposing || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
  event.preventDefault();
  byId("list").focus();
});
byId("clear").addEventListener("click", () => {
  filterBy({ query: "", show: [], scope: "" });
  search.focus();
});
// Before a link leads away from a note, the address must name that note, or Back would not return to it.
byId("detail").addEventListener("click", (event) => {
  if (chosen && event.target.closest("a")) choose(chosen, false);
});
byId("detail").addEventListener("keydown", (event) => {
  if (event.key === "Escape") byId("list").focus();
});
// Following this link would replace the filters in the address.
byId("to-review").addEventListener("click", (event) => {
  event.preventDefault();
  byId("review").focus();
});
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, textarea, select")) return;
  const moves = { "/": () => search.focus(), n: () => step(1), p: () => step(-1), c: () => chosen && copyLink() };
  const move = Object.hasOwn(moves, event.key) && moves[event.key];
  const deed = move || actions?.forKey(event.key);
  if (!deed) return;
  event.preventDefault();
  // A key that is held down would settle notes that nobody has read.
  if (move || !event.repeat) deed();
});
// Someone who goes back through their filters stays with the filters.
addEventListener("hashchange", () => {
  if (!followAddress() || document.activeElement.closest("#finder, header, #overview")) return;
  byId("detail").focus({ preventScroll: true });
  detail.visit();
});

drawWhole();
if (followAddress() || (report.is_served && chosen && isUnsettled(chosen))) {
  byId("detail").focus({ preventScroll: true });
  detail.visit(report.is_served);
}
