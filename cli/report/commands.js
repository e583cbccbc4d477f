// The commands that the page offers for a note. Each works as it stands, in the repository's root.

function offered(commands) {
  const rows = commands
    .filter(Boolean)
    .map(([purpose, ...words]) => [element("dt", purpose), element("dd", commandLine(...words))]);
  return element("dl.offered", rows.flat());
}

function anchorCommands(anchor) {
  if (!anchor.origin) return [];
  const isInDoubt = needsAttention(anchor);
  const moves = anchor.candidates.map(({ target }, position) => [
    `Move to candidate ${position + 1}`,
    "anchor",
    "confirm",
    anchor.id,
    target,
  ]);
  return [
    ["Compare in full", "anchor", "show", anchor.id],
    isInDoubt && anchor.place && ["Keep", "anchor", "confirm", anchor.id],
    ...moves,
    isInDoubt && !anchor.place && ["Detach from this code", "anchor", "rm", anchor.id],
  ];
}

function noteCommands(note) {
  if (!note.anchors.some(needsAttention)) return [];
  // `--confirm` vouches for all of the note's code, so all of it must be on the page.
  const confirm = note.anchors.every(({ place }) => place) ? ["--confirm"] : [];
  return [
    note.rewritten && ["Accept the new names", "update", note.id, `--text=${note.rewritten}`, ...confirm],
    ["Drop the note", "retract", note.id],
  ];
}

// Those for the note as a whole go with its first anchor, which is the most doubtful.
const commandsView = (note, anchor) =>
  offered([...anchorCommands(anchor), ...(anchor === note.anchors[0] ? noteCommands(note) : [])]);
