// What is chosen and filtered lives in the address, as `#ID?q=words&show=suspect,gone&in=src/&area=anchors`.

// Browsers refuse a page that changes its address many times a second, as a held arrow key would.
const ADDRESS_RETRY_MILLISECONDS = 1000;

function readAddress() {
  const [, id, query] = location.hash.match(/^#?([^?]*)\??(.*)$/s);
  const parameters = new URLSearchParams(query);
  return {
    id: new URLSearchParams(`id=${id}`).get("id").trim(),
    query: parameters.get("q") ?? "",
    show: (parameters.get("show") ?? "").split(",").filter((name) => Object.hasOwn(STATUSES, name)),
    scope: parameters.get("in") ?? "",
    area: parameters.get("area") === "anchors" ? "anchors" : "size",
  };
}

function addressOf({ id, query, show, scope, area }) {
  const parts = { q: query, show: show.join(","), in: scope, area: area === "size" ? "" : area };
  const parameters = String(new URLSearchParams(Object.entries(parts).filter(([, value]) => value)));
  return `#${encodeURIComponent(id)}${parameters && "?"}${parameters.replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
}

let addressRetry = 0;

// A step is something that Back returns from.
function writeAddress(view, isStep) {
  clearTimeout(addressRetry);
  const address = addressOf(view);
  if (address === location.hash) return;
  try {
    history[isStep ? "pushState" : "replaceState"](null, "", address);
  } catch {
    // Firefox throws, and Chromium only ignores the call.
  }
  if (address !== location.hash) addressRetry = setTimeout(writeAddress, ADDRESS_RETRY_MILLISECONDS, view, isStep);
}

// As on the command line, an id may be a note's or an anchor's, may be cut short, and may lose its prefix.
function itemsWithId(notes, written) {
  const start = written.toLowerCase();
  const fits = (id) => id.startsWith(start) || id.slice(2).startsWith(start);
  return notes.flatMap((note) => [note, ...note.anchors].filter(({ id }) => fits(id)).map(({ id }) => ({ id, note })));
}
