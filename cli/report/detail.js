// One note in full: its text, and for each anchor the verdict, the changes, the code and the calls.

// A note that is only passed on the way to another is not worth tracing.
const TRACING_DELAY_MILLISECONDS = 300;

function verdict(anchor, ...words) {
  return element("p.verdict", anchor.suspect && badge("suspect"), badge(anchor.status), element("span", words));
}

function doubtView({ doubt, suspect, changes, place }) {
  const advice = suspect ? "Read the note again" : "Changed, but not suspect";
  return [
    changes.length > 0 &&
      element(
        "ul.changes",
        changes.map(({ text }) => element("li", withCode(text))),
      ),
    place && doubt > 0 && element("p.quiet.doubt", `${advice}: doubt ${Math.max(Math.round(doubt * 100), 1)}%.`),
  ];
}

function withheldView(anchor, commands) {
  const why = "This anchor is private, so its place and code are left out. ";
  return element("div.anchor", verdict(anchor, why, privateCommand()), commands);
}

// `actions` settles notes, and is null in the plain file.
function createDetail(report, actions, onCopyLink) {
  const [detail, heading, anchors] = ["detail", "note", "anchors"].map(byId);
  let notesBySymbol = null;

  function otherNotesOn(note, path, symbol) {
    if (!notesBySymbol) {
      notesBySymbol = new Map();
      for (const each of report.notes.filter(isLive)) {
        const keys = each.anchors.filter(({ place }) => place).map(({ place }) => symbolKey(place.path, place.symbol));
        for (const key of new Set(keys)) groupInto(notesBySymbol, key, each);
      }
    }
    return (notesBySymbol.get(symbolKey(path, symbol)) ?? []).filter((other) => other !== note);
  }

  function usesView(note, anchor) {
    if (anchor.is_area) return element("p.quiet", "It is on ", element("code", homeOf(anchor).path), ", as a whole.");
    if (anchor.graph === null) {
      const why = anchor.place ? "No indexed definition holds this code" : "This code has no one place today";
      return element("p.quiet", `${why}, so it has no call graph.`);
    }
    const graph = report.graphs[anchor.graph];
    const drawn = () => graphView(graph, (path, symbol) => otherNotesOn(note, path, symbol));
    if (graph.callers || !actions) return drawn();
    const waiting = element("p.quiet", "Tracing its uses…");
    setTimeout(async () => {
      await actions.whenSaved();
      if (!waiting.isConnected) return;
      try {
        Object.assign(graph, await ask("graph", { path: graph.path, symbol: graph.symbol }));
        waiting.replaceWith(drawn());
      } catch (error) {
        waiting.textContent = `Its uses could not be traced. ${error.message}`;
      }
    }, TRACING_DELAY_MILLISECONDS);
    return waiting;
  }

  function anchorView(note, anchor) {
    const made = anchor.origin
      ? element(
          "div.anchor",
          verdict(anchor, anchor.reason),
          doubtView(anchor),
          actions?.forAnchor(note, anchor),
          codeViews(anchor),
          !actions && commandsView(note, anchor),
          usesView(note, anchor),
        )
      : withheldView(anchor, !actions && commandsView(note, anchor));
    return withAttributes(made, { "data-anchor": anchor.id });
  }

  return {
    // `linked` is the id of an anchor to point out.
    show(note, linked) {
      const about = element(
        "p.about.quiet",
        note.outcome && element("span.tag.outcome", note.outcome),
        note.anchors.length !== 1 && badge(statusOf(note)),
        element("code", note.id),
        element("span", note.updated),
        note.labels.map((label) => element("span.tag", label)),
        withAttributes(button(".link", onCopyLink, "Copy link"), { id: "copy", "aria-keyshortcuts": "c" }),
      );
      const offer =
        note.rewritten && element("p.rewritten", element("b", "With today's names: "), visible(note.rewritten));
      heading.replaceChildren(element("div", element("p.prose", note.text), about, offer));
      anchors.replaceChildren(...note.anchors.map((anchor) => anchorView(note, anchor)));
      [...anchors.children].find(({ dataset }) => dataset.anchor === linked)?.classList.add("linked");
      actions?.show(note);
    },
    say(...parts) {
      heading.replaceChildren(element("div.empty", element("div", ...parts)));
      anchors.replaceChildren();
      actions?.show(null);
    },
    forgetNeighbours: () => (notesBySymbol = null),
    // Where the panes are stacked, or the page is scrolled past its start, the note would be out of sight.
    // With `isToSettle`, so would its code be if that ends below the window.
    visit(isToSettle) {
      const { top, left } = detail.getBoundingClientRect();
      const isStacked = left === byId("finder").getBoundingClientRect().left;
      const isCut = isToSettle && anchors.querySelector(".code")?.getBoundingClientRect().bottom > innerHeight;
      if (isStacked || isCut || top < 0 || top > innerHeight - 240) detail.scrollIntoView();
      anchors.querySelector(".linked:not(:first-child)")?.scrollIntoView();
    },
  };
}
