// The list of notes. Only the rows in view exist, so its length costs nothing.

const ROW_HEIGHT = 76;
const SPARE_ROWS = 6;
const PREVIEW_CHARACTERS = 240;

function whereabouts(note) {
  const homes = note.anchors.map(homeOf).filter(Boolean);
  if (!homes.length) return note.anchors.length ? "private code" : "";
  const { path, symbol } = homes[0];
  return [symbol, fileName(path), homes.length > 1 && `+${homes.length - 1}`].filter(Boolean).join(" · ");
}

// What is left to do about a note: nothing if it was just settled, and otherwise what its worst anchor says.
function rowBadges(note) {
  if (note.outcome) return [element("span.tag.outcome", note.outcome, note.saving > 0 && "…")];
  return [note.suspect && badge("suspect"), badge(statusOf(note))];
}

// `onChoose` is told the note, and how it was chosen: by "click", "enter" or "move".
function createList(onChoose) {
  const list = byId("list");
  const rows = list.firstElementChild;
  let notes = [];
  let chosen = null;

  function row(note, position) {
    const made = element(
      isLive(note) ? "div.row" : "div.row.dropped",
      element("div.preview", note.text.slice(0, PREVIEW_CHARACTERS)),
      element("div.where.quiet", rowBadges(note), element("span", whereabouts(note))),
    );
    positioned(made, { top: position * ROW_HEIGHT, height: ROW_HEIGHT });
    made.addEventListener("click", () => onChoose(note, "click"));
    return withAttributes(made, {
      id: `row-${position}`,
      role: "option",
      "aria-selected": note === chosen,
      "aria-posinset": position + 1,
      "aria-setsize": notes.length,
    });
  }

  function draw() {
    const first = Math.max(Math.floor(list.scrollTop / ROW_HEIGHT) - SPARE_ROWS, 0);
    const visible = notes.slice(first, first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
    rows.replaceChildren(...visible.map((note, offset) => row(note, first + offset)));
    if (visible.includes(chosen)) list.setAttribute("aria-activedescendant", `row-${first + visible.indexOf(chosen)}`);
    else list.removeAttribute("aria-activedescendant");
  }

  list.addEventListener("keydown", (event) => {
    if (event.key === " ") {
      // The arrows are taken, so this is how a long note is read without leaving the list.
      event.preventDefault();
      scrollBy(0, innerHeight * (event.shiftKey ? -0.8 : 0.8));
    }
    const page = Math.floor(list.clientHeight / ROW_HEIGHT);
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      Home: -Infinity,
      End: Infinity,
      Enter: 0,
    };
    if (!(event.key in steps) || !notes.length || event.altKey) return;
    event.preventDefault();
    const position = Math.min(Math.max(notes.indexOf(chosen) + steps[event.key], 0), notes.length - 1);
    onChoose(notes[position], event.key === "Enter" ? "enter" : "move");
  });
  list.addEventListener("scroll", draw);
  new ResizeObserver(draw).observe(list);

  return {
    show(shown, note) {
      const isNew = shown !== notes || note !== chosen;
      if (shown !== notes) {
        rows.style.height = `${shown.length * ROW_HEIGHT}px`;
        list.scrollTop = 0;
      }
      [notes, chosen] = [shown, note];
      const top = notes.indexOf(chosen) * ROW_HEIGHT;
      if (isNew && top >= 0)
        list.scrollTop = Math.min(Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight), top);
      draw();
    },
  };
}
