// One note in full: its text, and for each anchor the verdict, the code and the calls.

function anchorCommands(anchor) {
  const commands = [commandLine("anchor", "show", anchor.id)];
  if (anchor.status !== "fresh")
    commands.push(commandLine("anchor", "confirm", anchor.id, ...(anchor.place ? [] : ["TARGET"])));
  if (anchor.status === "gone") commands.push(commandLine("anchor", "rm", anchor.id));
  return element("p.commands", commands);
}

function anchorView(anchor, graphs, notesOn) {
  if (!anchor.origin) {
    const why = "This anchor is private, so its place and code are left out. ";
    return element(
      "div.anchor",
      element("p.verdict", badge(anchor.status), element("span", why, commandLine("report", "--private"))),
    );
  }
  const noGraph = anchor.place ? "No indexed definition holds this code" : "This code has no one place today";
  return element(
    "div.anchor",
    element("p.verdict", badge(anchor.status), element("span", anchor.reason)),
    codeViews(anchor),
    anchor.graph === null
      ? element("p.quiet", `${noGraph}, so it has no call graph.`)
      : graphView(graphs[anchor.graph], notesOn),
    anchorCommands(anchor),
  );
}

function createDetail({ notes, graphs }) {
  const notesBySymbol = new Map();
  for (const note of notes) {
    const keys = note.anchors.filter(({ place }) => place).map(({ place }) => symbolKey(place.path, place.symbol));
    for (const key of new Set(keys)) groupInto(notesBySymbol, key, note);
  }
  const detail = byId("detail");
  return {
    show(note) {
      if (!note) {
        const advice = notes.length
          ? ["No note matches."]
          : ["There are no notes yet. Write one: ", commandLine("remember", "TEXT", "--anchor", "TARGET")];
        detail.replaceChildren(element("p.empty", element("span", advice)));
        return;
      }
      const notesOn = (path, symbol) =>
        (notesBySymbol.get(symbolKey(path, symbol)) ?? []).filter((other) => other !== note);
      const about = element(
        "p.about.quiet",
        note.anchors.length !== 1 && badge(statusOf(note)),
        element("code", note.id),
        element("span", note.updated),
        note.labels.map((label) => element("span.tag", label)),
      );
      const anchors = note.anchors.map((anchor) => anchorView(anchor, graphs, notesOn));
      detail.replaceChildren(element("p.prose", note.text), about, ...anchors);
    },
    // Where the panes are stacked, or the page is scrolled past its start, the note would be out of sight.
    visit() {
      const { top, left } = detail.getBoundingClientRect();
      const isStacked = left === byId("finder").getBoundingClientRect().left;
      if (isStacked || top < 0 || top > innerHeight - 120) detail.scrollIntoView();
    },
  };
}
