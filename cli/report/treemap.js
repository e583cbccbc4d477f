// The repository as a squarified treemap. Each file is filled with its anchors' statuses, in proportion.

// A folder with more entries keeps its smallest in one tile, which opens like a folder.
const MOST_TILES = 120;
// In pixels. A folder smaller than this is drawn as one cell.
const SMALLEST_DIVIDED = 30;
const LABEL_HEIGHT = 22;
// In pixels, and generous, so that counts which are said to fit in a label do fit.
const CHARACTER_WIDTH = 8;
const TALLY_SPACING = 11;
const LABEL_PADDING = 12;
// In bytes, so that an empty or deleted file can still be seen.
const LEAST_SIZE = 400;
const TALLIED = ["suspect", ...ANCHOR_STATUSES];

function buildTree(name, files, notes) {
  const newNode = (name, path) => ({
    name,
    path,
    children: [],
    paths: [],
    size: 0,
    anchors: 0,
    counts: Object.fromEntries(TALLIED.map((name) => [name, 0])),
  });
  const anchorsByPath = new Map();
  for (const anchor of notes.flatMap((note) => note.anchors)) groupInto(anchorsByPath, anchor.home, anchor);
  const root = newNode(name, "");
  root.withheld = anchorsByPath.get(null)?.length ?? 0;
  const nodes = new Map();
  for (const { path, size } of files) {
    const chain = [root];
    let prefix = "";
    // A folder's name keeps its slash, so it differs from a deleted file of the same name.
    for (const part of path.split(/(?<=\/)/)) {
      prefix += part;
      if (!nodes.has(prefix)) {
        nodes.set(prefix, newNode(part, prefix));
        chain.at(-1).children.push(nodes.get(prefix));
      }
      chain.push(nodes.get(prefix));
    }
    chain.at(-1).isDeleted = size === null;
    const anchors = anchorsByPath.get(path) ?? [];
    for (const node of chain) {
      node.paths.push(path);
      node.size += Math.max(size ?? 0, LEAST_SIZE);
      node.anchors += anchors.length;
      for (const { status, suspect } of anchors) {
        node.counts[status] += 1;
        node.counts.suspect += suspect;
      }
    }
  }
  return root;
}

// A folder that holds only one folder shows what is inside that.
function contentsOf(node) {
  const [first] = node.children;
  return node.children.length === 1 && first.children.length ? contentsOf(first) : node.children;
}

function largestFirst(nodes, measure) {
  return nodes.filter((node) => node[measure]).sort((a, b) => b[measure] - a[measure]);
}

function tilesOf(folder, measure) {
  const nodes = largestFirst(contentsOf(folder), measure);
  if (nodes.length <= MOST_TILES) return nodes;
  const children = nodes.splice(MOST_TILES - 1);
  const sum = (read) => children.reduce((total, child) => total + read(child), 0);
  const rest = {
    name: `${formatted(children.length)} smaller`,
    path: `${folder.path}…`,
    children,
    paths: children.flatMap((child) => child.paths),
    size: sum((child) => child.size),
    anchors: sum((child) => child.anchors),
    counts: Object.fromEntries(TALLIED.map((status) => [status, sum((child) => child.counts[status])])),
  };
  return largestFirst([...nodes, rest], measure);
}

// Fill rows along the shorter side, and close a row when one more cell would make its worst shape worse.
function squarify(nodes, measure, width, height) {
  const scale = (width * height) / nodes.reduce((total, node) => total + node[measure], 0);
  const areas = nodes.map((node) => node[measure] * scale);
  const boxes = [];
  let [left, top] = [0, 0];
  for (let first = 0; first < nodes.length;) {
    const isColumn = width - left >= height - top;
    const side = isColumn ? height - top : width - left;
    const worst = (total, last) =>
      Math.max((side ** 2 * areas[first]) / total ** 2, total ** 2 / (side ** 2 * areas[last]));
    let [total, end] = [areas[first], first + 1];
    while (end < nodes.length && worst(total + areas[end], end) <= worst(total, end - 1)) total += areas[end++];
    const thickness = total / side;
    for (let along = 0; first < end; first++) {
      const length = areas[first] / thickness;
      const box = isColumn
        ? { left, top: top + along, width: thickness, height: length }
        : { left: left + along, top, width: length, height: thickness };
      boxes.push([nodes[first], box]);
      along += length;
    }
    if (isColumn) left += thickness;
    else top += thickness;
  }
  return boxes;
}

function positioned(target, box) {
  for (const [name, pixels] of Object.entries(box)) target.style[name] = `${pixels}px`;
  return target;
}

const statusesIn = (node) => ANCHOR_STATUSES.filter((status) => node.counts[status]);

function cells(node, measure, box) {
  if (node.children.length && Math.min(box.width, box.height) >= SMALLEST_DIVIDED) {
    return squarify(largestFirst(node.children, measure), measure, box.width, box.height).flatMap(([child, inner]) =>
      cells(child, measure, { ...inner, left: box.left + inner.left, top: box.top + inner.top }),
    );
  }
  const bands = statusesIn(node).map((status) => {
    const band = element(`span.fill.${status}`);
    band.style.flexGrow = node.counts[status];
    return band;
  });
  return [positioned(element(box.height > box.width ? "span.cell.tall" : "span.cell", bands), box)];
}

const talliedIn = (node) => TALLIED.filter((name) => node.counts[name]);
const tallyText = (node, name) => STATUSES[name].sign + formatted(node.counts[name]);
const tallies = (node) => talliedIn(node).map((name) => element(`span.tally.${name}`, tallyText(node, name)));
const nameOf = (node) => (node.isDeleted ? `${node.name} (deleted)` : node.name);

function described(target, node) {
  const health = statusesIn(node).map((status) => `${formatted(node.counts[status])} ${status}`);
  const suspects = node.counts.suspect ? `; ${formatted(node.counts.suspect)} suspect` : "";
  const description = `${nameOf(node)}: ${health.join(", ") || "no anchors"}${suspects}`;
  return withAttributes(target, { title: description, "aria-label": description });
}

// How many lines a tile's label takes. With one the counts follow the name, and with none they do not fit at all.
function labelLines(node, { width, height }) {
  const widths = talliedIn(node).map((name) => tallyText(node, name).length * CHARACTER_WIDTH + TALLY_SPACING);
  const spare = width - LABEL_PADDING - widths.reduce((total, each) => total + each, 0);
  const lines = spare >= Math.min(node.name.length, widths.length ? 12 : 4) * CHARACTER_WIDTH ? 1 : 2;
  return spare >= 0 && (lines === 1 || widths.length) && height >= lines * LABEL_HEIGHT + 10 ? lines : 0;
}

function tile(node, measure, box, onClick) {
  const lines = labelLines(node, box);
  const top = lines * LABEL_HEIGHT;
  const parts = [element("span.name", nameOf(node)), element("span.tallies", tallies(node))];
  const label = lines > 0 && element(lines === 1 ? "span.label" : "span.label.stacked", parts);
  const inside = cells(node, measure, { left: 0, top, width: box.width, height: box.height - top });
  return positioned(described(button(".tile", onClick, inside, label), node), box);
}

// The nodes that are opened on the way to a path, with the one that has it last. Null if there is none.
function trailTo(folder, path, measure) {
  if (folder.path === path) return [folder];
  const leadsThere = (node) =>
    path.startsWith(node.path) || (node.path.endsWith("…") && node.children.some(leadsThere));
  // A folder with no anchors has no tile when area is by anchors, but an address may still name it.
  for (const node of [...tilesOf(folder, measure), ...contentsOf(folder)].filter(leadsThere)) {
    const rest = trailTo(node, path, measure);
    if (rest) return [folder, ...rest];
  }
  return null;
}

// `onChange` is told the `scope` or the `area` that the user asks for. A scope is a path, or empty for the whole.
function createTreemap(onChange) {
  const [map, trail, area, crowded] = ["map", "trail", "area", "crowded"].map(byId);
  let root, opened, file;
  let [scope, measure] = ["", "size"];

  function locate() {
    const nodes = trailTo(root, scope, measure) ?? [root];
    file = nodes.length > 1 && !nodes.at(-1).children.length ? nodes.pop() : null;
    opened = nodes;
  }

  // Drawing replaces the buttons, so the focus is handed to the tile at the same position, or to the first.
  function draw(isSameFolder = true) {
    const focused = document.activeElement;
    const position = isSameFolder ? Math.max([...map.children].indexOf(focused), 0) : 0;
    const folder = opened.at(-1);
    const boxes = squarify(tilesOf(folder, measure), measure, map.clientWidth, map.clientHeight);
    const chooser = (node) => () => onChange({ scope: node === file ? folder.path : node.path });
    const tiles = boxes.map(([node, box]) => {
      const made = tile(node, measure, box, chooser(node));
      return node.children.length ? made : withAttributes(made, { "aria-pressed": node === file });
    });
    const emptiness = root.children.length ? "No note on this page is anchored here." : "There are no source files.";
    map.replaceChildren(...(tiles.length ? tiles : [element("p.empty", emptiness)]));
    const steps = opened.map((node) => button(".link", () => onChange({ scope: node.path }), node.name));
    trail.replaceChildren(...steps, ...(file ? [element("span", file.name)] : []));
    const unlabelled = boxes.filter(([node, box]) => node.anchors && !labelLines(node, box));
    const chips = unlabelled.map(([node]) =>
      described(button(".chip", chooser(node), nameOf(node), tallies(node)), node),
    );
    const withheld =
      folder === root && root.withheld > 0 && `${counted(root.withheld, "private anchor")} not on the map.`;
    const remarks = [chips.length > 0 && "Too small to label:", ...chips, withheld].filter(Boolean);
    crowded.replaceChildren(...remarks.map((part) => (typeof part === "string" ? element("span", part) : part)));
    if (!focused.isConnected) map.children[position]?.focus({ preventScroll: true });
  }

  const key = (status, name) => element("span", element(`span.swatch.fill.${status}`), name);
  const keys = ANCHOR_STATUSES.toReversed().map((status) => key(status, `${STATUSES[status].sign} ${status}`));
  byId("legend").append(...keys, key("none", "no anchors"));
  area.addEventListener("change", () => onChange({ area: area.value }));
  map.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && scope) onChange({ scope: (opened.at(file ? -1 : -2) ?? root).path });
  });
  new ResizeObserver(() => draw()).observe(map);
  return {
    load(name, files, notes) {
      root = buildTree(name, files, notes);
      locate();
      draw();
    },
    // Returns the name and the paths of what is chosen, or null for the whole repository.
    show(path, by) {
      if (path !== scope || by !== measure) {
        const folder = opened.at(-1).path;
        [scope, measure, area.value] = [path, by, by];
        locate();
        draw(folder === opened.at(-1).path);
      }
      const node = file ?? opened.at(-1);
      if (node !== root) return { name: node.name, paths: new Set(node.paths) };
      // The folder may be one that the map passes through, or one that is no longer there.
      const paths = root.paths.filter((each) => path.endsWith("/") && each.startsWith(path));
      return path
        ? { name: visible(path) + (paths.length ? "" : ", which is not on the map"), paths: new Set(paths) }
        : null;
    },
  };
}
