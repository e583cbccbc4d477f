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

// `onChoose` is told the note, and whether the user wants to go and read it.
function createList(onChoose) {
  const list = byId("list");
  const rows = list.firstElementChild;
  let notes = [];
  let chosen = null;

  function row(note, position) {
    const made = element(
      "div.row",
      element("div.preview", note.text.slice(0, PREVIEW_CHARACTERS)),
      element("div.where.quiet", badge(statusOf(note)), element("span", whereabouts(note))),
    );
    positioned(made, { top: position * ROW_HEIGHT, height: ROW_HEIGHT });
    made.addEventListener("click", () => onChoose(note, true));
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
    if (!(event.key in steps) || !notes.length) return;
    event.preventDefault();
    const position = Math.min(Math.max(notes.indexOf(chosen) + steps[event.key], 0), notes.length - 1);
    onChoose(notes[position], event.key === "Enter");
  });
  list.addEventListener("scroll", draw);
  new ResizeObserver(draw).observe(list);

  return {
    show(shown, note) {
      if (shown !== notes) {
        rows.style.height = `${shown.length * ROW_HEIGHT}px`;
        list.scrollTop = 0;
      }
      [notes, chosen] = [shown, note];
      const top = notes.indexOf(chosen) * ROW_HEIGHT;
      list.scrollTop = Math.min(Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight), top);
      draw();
    },
  };
}
