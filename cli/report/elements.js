// Build the page's parts. Strings only ever become text nodes, so a user's text cannot become markup.

const STATUSES = {
  suspect: { sign: "!", name: "suspect", meaning: "The note should be read again, since it may no longer hold" },
  fresh: { sign: "✓", name: "fresh", meaning: "The same code, in the same file and symbol" },
  moved: { sign: "→", name: "moved", meaning: "The same code, in another place or under another name" },
  unverified: { sign: "?", name: "unverified", meaning: "Found but changed, or undecidable" },
  gone: { sign: "✕", name: "gone", meaning: "Nowhere in the tree" },
  none: { sign: "○", name: "no anchor", meaning: "A note that is not attached to any code" },
};
const ANCHOR_STATUSES = ["gone", "unverified", "moved", "fresh"];

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);

// `selector` is a tag and its classes, such as "p.quiet". Children that are false, null or empty are dropped.
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.flat().filter(Boolean));
  return made;
}

function withAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, value);
  return target;
}

function button(classes, onClick, ...children) {
  const made = withAttributes(element(`button${classes}`, ...children), { type: "button" });
  made.addEventListener("click", onClick);
  return made;
}

function badge(status) {
  const { sign, name, meaning } = STATUSES[status];
  return withAttributes(element(`span.badge.${status}`, `${sign} ${name}`), { title: meaning });
}

const statusOf = (note) => note.status ?? "none";
const needsAttention = (anchor) => anchor.suspect || anchor.status !== "fresh";
const isLive = (note) => !note.isRemoved && note.outcome !== "dropped";
const isUnsettled = (note) => !note.outcome && note.anchors.some(needsAttention);
const formatted = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${formatted(number)} ${noun}${number === 1 ? "" : "s"}`;
const placeText = ({ path, start, end }) => (start ? `${path}:${start}${end === start ? "" : `-${end}`}` : path);
// With its folder, since many files are called `index.ts` or `base.py`.
const fileName = (path) =>
  path
    .split(/\/(?=.)/)
    .slice(-2)
    .join("/");

// An anchor without a place counts where it was confirmed. One that is withheld has neither.
const homeOf = (anchor) => anchor.place ?? anchor.origin;

// Characters that could move text about, or hide it. Most text arrives with them escaped, but not what is handed back.
const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]/gu;
const hexadecimal = (number, digits) => number.toString(16).padStart(digits, "0");
const visible = (text) => text.replace(CONTROLS, (control) => `\\u${hexadecimal(control.charCodeAt(0), 4)}`);

// Python stands for a byte that is not UTF-8 with a lone surrogate.
function escapedBytes(control) {
  const code = control.charCodeAt(0);
  const bytes = code >= 0xdc80 && code <= 0xdcff ? [code - 0xdc00] : [...new TextEncoder().encode(control)];
  return `'$'${bytes.map((byte) => `\\x${hexadecimal(byte, 2)}`).join("")}''`;
}

// People paste these into a shell, and a file's name or a note's text can hold anything.
function commandLine(...words) {
  const quoted = (word) =>
    /^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''").replace(CONTROLS, escapedBytes)}'`;
  return element("code.command", ["myc", ...words.map(quoted)].join(" "));
}

const privateCommand = () => commandLine("report", ...(report.is_served ? ["--serve"] : []), "--private");

// myc's own sentences put code in backticks.
const withCode = (text) =>
  text.split(/`([^`]+)`/).map((part, position) => (position % 2 ? element("code", part) : part));

function groupInto(groups, key, value) {
  if (!groups.has(key)) groups.set(key, []);
  groups.get(key).push(value);
}
