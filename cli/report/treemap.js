// The repository as a squarified treemap. Each file is filled with its anchors' statuses, in proportion.

// A folder with more entries keeps its smallest in one tile, which opens like a folder.
const MOST_TILES = 120;
// In pixels. A folder smaller than this is drawn as one cell.
const SMALLEST_DIVIDED = 30;
const LABEL_HEIGHT = 22;
// In bytes, so that an empty or deleted file can still be seen.
const LEAST_SIZE = 400;

function buildTree(name, files, notes) {
  const newNode = (name) => ({
    name,
    children: [],
    paths: [],
    size: 0,
    anchors: 0,
    counts: { fresh: 0, moved: 0, unverified: 0, gone: 0 },
  });
  const anchorsByPath = new Map();
  for (const anchor of notes.flatMap((note) => note.anchors).filter(homeOf)) {
    groupInto(anchorsByPath, homeOf(anchor).path, anchor);
  }
  const root = newNode(name);
  const nodes = new Map();
  for (const { path, size } of files) {
    const chain = [root];
    let prefix = "";
    // A folder's name keeps its slash, so it differs from a deleted file of the same name.
    for (const part of path.split(/(?<=\/)/)) {
      prefix += part;
      if (!nodes.has(prefix)) {
        nodes.set(prefix, newNode(part));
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
      for (const { status } of anchors) node.counts[status] += 1;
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
    children,
    paths: children.flatMap((child) => child.paths),
    size: sum((child) => child.size),
    anchors: sum((child) => child.anchors),
    counts: Object.fromEntries(ANCHOR_STATUSES.map((status) => [status, sum((child) => child.counts[status])])),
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

function tile(node, measure, box, onClick) {
  const name = node.isDeleted ? `${node.name} (deleted)` : node.name;
  const health = statusesIn(node)
    .map((status) => `${formatted(node.counts[status])} ${status}`)
    .join(", ");
  const description = `${name}: ${health || "no anchors"}`;
  const top = box.width >= 44 && box.height >= LABEL_HEIGHT + 10 ? LABEL_HEIGHT : 0;
  const tally = statusesIn(node).map((status) =>
    element(`span.tally.${status}`, STATUSES[status].sign + formatted(node.counts[status])),
  );
  const label = top > 0 && element("span.label", element("span.name", name), tally);
  const inside = cells(node, measure, { left: 0, top, width: box.width, height: box.height - top });
  const made = button(".tile", onClick, inside, label);
  return positioned(withAttributes(made, { title: description, "aria-label": description }), box);
}

// `onScope` is told the chosen file or folder, or null for the whole repository.
function createTreemap(root, onScope) {
  const [map, trail, area] = ["map", "trail", "area"].map(byId);
  let opened = [root];
  let file = null;

  // Drawing replaces the buttons, so the focus is handed to the tile at the same position, or to the first.
  function draw(isSameFolder = true) {
    const focused = document.activeElement;
    const position = isSameFolder ? Math.max([...map.children].indexOf(focused), 0) : 0;
    const boxes = squarify(tilesOf(opened.at(-1), area.value), area.value, map.clientWidth, map.clientHeight);
    const tiles = boxes.map(([node, box]) => {
      const isFolder = node.children.length > 0;
      const choose = () => (isFolder ? go([...opened, node], null) : go(opened, node === file ? null : node));
      const made = tile(node, area.value, box, choose);
      return isFolder ? made : withAttributes(made, { "aria-pressed": node === file });
    });
    const emptiness = root.children.length ? "Nothing here is anchored." : "There are no source files.";
    map.replaceChildren(...(tiles.length ? tiles : [element("p.empty", emptiness)]));
    const steps = opened.map((node, depth) => button(".link", () => go(opened.slice(0, depth + 1), null), node.name));
    trail.replaceChildren(...steps, ...(file ? [element("span", file.name)] : []));
    if (!focused.isConnected) map.children[position]?.focus({ preventScroll: true });
  }

  function go(folders, chosen) {
    const isSameFolder = folders === opened;
    [opened, file] = [folders, chosen];
    draw(isSameFolder);
    onScope(file ?? (opened.length > 1 ? opened.at(-1) : null));
  }

  const key = (status, name) => element("span", element(`span.swatch.fill.${status}`), name);
  const keys = ANCHOR_STATUSES.toReversed().map((status) => key(status, `${STATUSES[status].sign} ${status}`));
  byId("legend").append(...keys, key("none", "no anchors"));
  area.addEventListener("change", () => draw());
  map.addEventListener("keydown", (event) => {
    if (event.key === "Escape") go(file || opened.length === 1 ? opened : opened.slice(0, -1), null);
  });
  new ResizeObserver(() => draw()).observe(map);
  return { reset: () => go([root], null) };
}
