// The graph around one definition: its users on the left, and what it uses on the right.

// Rows have one height, so that edges can be drawn without measuring anything.
const NODE_PITCH = 48;
const MOST_NOTE_LINKS = 3;

const symbolKey = (path, symbol) => JSON.stringify([path, symbol]);

function svgElement(tag, attributes, ...children) {
  const made = withAttributes(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  made.append(...children);
  return made;
}

function edges(neighbours, isInward, height) {
  const paths = neighbours.map(({ confidence }, position) => {
    const [own, centre] = [(position + 0.5) * NODE_PITCH + (height - neighbours.length * NODE_PITCH) / 2, height / 2];
    const [from, to] = isInward ? [own, centre] : [centre, own];
    return [
      svgElement("path", { class: confidence, d: `M0 ${from} C22 ${from} 16 ${to} 38 ${to}` }),
      svgElement("polygon", { points: `37,${to - 4} 44,${to} 37,${to + 4}` }),
    ];
  });
  return svgElement("svg", { width: 44, height, "aria-hidden": true }, ...paths.flat());
}

function noteLinks(notes) {
  const links = notes.slice(0, MOST_NOTE_LINKS).map((note) => {
    const description = `Note, ${statusOf(note)}: ${note.text.slice(0, PREVIEW_CHARACTERS)}`;
    const link = element(`a.badge.${statusOf(note)}`, STATUSES[statusOf(note)].sign, notes.length === 1 && " note");
    return withAttributes(link, { href: `#${note.id}`, title: description, "aria-label": description });
  });
  const others = notes.length - links.length;
  const hint = { title: `${counted(others, "more note")}. Search for the name to list them.` };
  return [...links, others > 0 && withAttributes(element("span.quiet", `+${others}`), hint)].filter(Boolean);
}

// `notesOn` gives the other notes on a definition.
function graphView(graph, notesOn) {
  const target = `${graph.path}::${graph.symbol}`;
  if (!graph.callers) {
    return element("p.quiet", "The time for tracing uses ran out before this one: ", commandLine("refs", target));
  }
  const node = (kind, name, path, where) =>
    element(
      `div.node.${kind}`,
      withAttributes(element("div", element("code", name), element("span.quiet", where)), {
        title: `${name}\n${path ?? where}`,
      }),
      noteLinks(notesOn(path, name)),
    );
  const column = (title, { neighbours }, isInward) => {
    const nodes = neighbours.map(({ name, path, line, confidence }) => {
      const where = path ? fileName(path) + (isInward ? `:${line}` : "") : "many definitions";
      return node(confidence, name, path, confidence === "possible" ? `possible · ${where}` : where);
    });
    const made = element(
      isInward ? "div.callers" : "div.callees",
      nodes.length ? nodes : element("p.quiet", "None found"),
    );
    return [element("h4", title), made];
  };
  const sides = [
    [graph.callers, "user", ["refs", target]],
    [graph.callees, "used definition", ["read", target]],
  ];
  const height = Math.max(1, ...sides.map(([side]) => side.neighbours.length)) * NODE_PITCH;
  const cuts = sides
    .filter(([side]) => side.left_out)
    .map(([side, noun, command]) =>
      element("p.quiet", `${counted(side.left_out, `more ${noun}`)} left out: `, commandLine(...command)),
    );
  return element(
    "div",
    element(
      "div.graph",
      column("Used by", graph.callers, true),
      edges(graph.callers.neighbours, true, height),
      element("div.centre", node("own", graph.symbol, graph.path, fileName(graph.path))),
      edges(graph.callees.neighbours, false, height),
      column("Uses", graph.callees, false),
    ),
    element(
      "p.edge-key.quiet",
      element("span.resolved", "resolved: scopes, imports or types prove it"),
      element("span.possible", "possible: only the name fits"),
    ),
    cuts,
  );
}
