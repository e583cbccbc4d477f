// The counts at the top, which are also the filter. They are the whole checkout's, as `myc status` gives them.

// `onToggle` is told the name of the count that was pressed.
function createCounts(onToggle) {
  const toggles = [...byId("statuses").children];
  for (const toggle of toggles) {
    const { sign, name, meaning } = STATUSES[toggle.dataset.status];
    toggle.append(element("span", `${sign} ${name}${name === "suspect" ? " notes" : ""}`));
    toggle.title = ANCHOR_STATUSES.includes(name) ? `Anchors: ${meaning.toLowerCase()}` : meaning;
    toggle.addEventListener("click", () => onToggle(toggle.dataset.status));
  }
  return {
    press(names) {
      for (const toggle of toggles) toggle.setAttribute("aria-pressed", names.includes(toggle.dataset.status));
    },
    draw({ notes, counts }, listed) {
      for (const toggle of toggles) toggle.firstElementChild.textContent = formatted(counts[toggle.dataset.status]);
      const anchors = ANCHOR_STATUSES.reduce((total, status) => total + counts[status], 0);
      byId("totals").textContent = `${counted(notes, "note")} · ${counted(anchors, "anchor")}`;
      const unlisted = anchors - listed.reduce((total, note) => total + note.anchors.length, 0);
      byId("unlisted").hidden = unlisted <= 0;
      byId("unlisted").textContent =
        `The counts include ${counted(unlisted, "anchor")} whose notes are not listed here:` +
        " those of tasks, and of notes that are superseded or left out.";
    },
  };
}

function hasStatus(note, name) {
  if (name === "suspect") return note.suspect;
  return name === "none" ? !note.anchors.length : note.anchors.some(({ status }) => status === name);
}
