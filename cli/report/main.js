// Hold what is filtered and chosen, and keep the map, the list and the note in step with it.

const report = JSON.parse(byId("data").textContent);
const search = byId("search");
const statusButtons = [...byId("statuses").children];
const notesById = new Map(report.notes.map((note) => [note.id, note]));

for (const note of report.notes) {
  const places = note.anchors.flatMap(({ place, origin }) => [place, origin]).filter(Boolean);
  const words = [note.text, note.id, ...note.labels, ...note.anchors.map(({ id }) => id)];
  note.searched = [...words, ...places.flatMap(({ path, symbol }) => [path, symbol])].join("\n").toLowerCase();
}

let scope = null;
let matches = report.notes;
let chosen = null;

const detail = createDetail(report);
const list = createList((note, toRead) => {
  choose(note);
  history.replaceState(null, "", `#${note.id}`);
  if (toRead) detail.visit();
});
const treemap = createTreemap(buildTree(report.name, report.files, report.notes), (node) => {
  scope = node && { name: node.name, paths: new Set(node.paths) };
  filter();
});

function choose(note) {
  if (note !== chosen) detail.show(note);
  chosen = note;
  list.show(matches, note);
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const statuses = statusButtons.filter((toggle) => toggle.ariaPressed === "true").map(({ dataset }) => dataset.status);
  matches = report.notes.filter(
    (note) =>
      (!statuses.length || statuses.includes(statusOf(note))) &&
      (!scope || note.anchors.some((anchor) => scope.paths.has(homeOf(anchor)?.path))) &&
      words.every((word) => note.searched.includes(word)),
  );
  const isFiltered = Boolean(words.length || statuses.length || scope);
  const share = isFiltered ? `${formatted(matches.length)} of ` : "";
  byId("count").textContent = share + counted(report.notes.length, "note") + (scope ? `, in ${scope.name}` : "");
  byId("clear").hidden = !isFiltered;
  choose(matches.includes(chosen) ? chosen : matches[0]);
}

function clearFilters() {
  search.value = "";
  for (const toggle of statusButtons) toggle.ariaPressed = "false";
  treemap.reset();
}

// A note's id in the address chooses it, which gives the graph its links and the browser its Back button.
function followAddress() {
  const note = notesById.get(location.hash.slice(1));
  if (!note) return;
  if (!matches.includes(note)) clearFilters();
  choose(note);
  byId("detail").focus({ preventScroll: true });
  detail.visit();
}

for (const toggle of statusButtons) {
  const { sign, name, meaning } = STATUSES[toggle.dataset.status];
  toggle.append(element("span", `${sign} ${name}`));
  toggle.title = meaning;
  toggle.addEventListener("click", () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== "true");
    filter();
  });
}
search.addEventListener("input", filter);
search.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowDown" && event.key !== "Enter") return;
  event.preventDefault();
  byId("list").focus();
});
byId("clear").addEventListener("click", () => {
  clearFilters();
  search.focus();
});
// Before a link leads away from a note, the address must name that note, or Back would not return to it.
byId("detail").addEventListener("click", (event) => {
  if (event.target.closest("a")) history.replaceState(null, "", `#${chosen.id}`);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  search.focus();
});
addEventListener("hashchange", followAddress);

filter();
followAddress();
