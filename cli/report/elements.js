// Build the page's parts. Strings only ever become text nodes, so a user's text cannot become markup.

const STATUSES = {
  fresh: { sign: "✓", name: "fresh", meaning: "The same code, in the same file and symbol" },
  moved: { sign: "→", name: "moved", meaning: "The same code, in another place or under another name" },
  unverified: { sign: "?", name: "unverified", meaning: "Found but changed, or undecidable" },
  gone: { sign: "✕", name: "gone", meaning: "Nowhere in the tree" },
  none: { sign: "○", name: "no anchor", meaning: "Not attached to any code" },
};
const ANCHOR_STATUSES = ["gone", "unverified", "moved", "fresh"];

const byId = (id) => document.getElementById(id);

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
const formatted = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${formatted(number)} ${noun}${number === 1 ? "" : "s"}`;
const placeText = ({ path, start, end }) => `${path}:${start}${end === start ? "" : `-${end}`}`;
// With its folder, since many files are called `index.ts` or `base.py`.
const fileName = (path) => path.split("/").slice(-2).join("/");

// An anchor without a place counts where it was confirmed. One that is withheld has neither.
const homeOf = (anchor) => anchor.place ?? anchor.origin;

// People paste these into a shell, and a file's name can hold anything.
function commandLine(...words) {
  const quoted = (word) => (/^[\w./:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return element("code.command", ["myc", ...words.map(quoted)].join(" "));
}

function groupInto(groups, key, value) {
  if (!groups.has(key)) groups.set(key, []);
  groups.get(key).push(value);
}
