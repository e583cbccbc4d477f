// The form for a note's new text, or for its new place. What was typed stays until it is saved or discarded.

const EDITOR_KINDS = {
  edit: { label: "New text. Enter saves and keeps the note, and Shift+Enter starts a line.", rows: 3 },
  reanchor: { label: "Where its code is now: path:START-END, path::Name, a unique name, a path or a folder.", rows: 1 },
};

// `onSubmit` is told the note, the draft's kind, its text and its anchor's id.
function createEditor(onSubmit) {
  const [form, field] = [byId("editor"), byId("typed")];
  // Keyed by the note's id and the kind.
  const [drafts, storeDrafts] = tabValue("drafts", {});
  let open = null;

  function close() {
    if (form.contains(document.activeElement)) byId("detail").focus({ preventScroll: true });
    form.hidden = true;
    open = null;
  }

  function discard(note, kind) {
    delete drafts[`${note.id} ${kind}`];
    storeDrafts();
  }

  function keepDraft() {
    drafts[`${open.note.id} ${open.kind}`] = { text: field.value, anchor: open.anchor };
    storeDrafts();
  }

  function display(note, kind, initial, anchor) {
    open = { note, kind, anchor };
    field.value = drafts[`${note.id} ${kind}`]?.text ?? initial;
    field.rows = EDITOR_KINDS[kind].rows;
    byId("typed-label").textContent = EDITOR_KINDS[kind].label;
    form.hidden = false;
  }

  function submit() {
    if (!field.value.trim()) return field.focus();
    const { note, kind, anchor } = open;
    keepDraft();
    close();
    onSubmit(note, kind, field.value, anchor);
  }

  field.addEventListener("input", keepDraft);
  form.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const isSaving = event.key === "Enter" && event.target === field && !(event.shiftKey && open.kind === "edit");
    if (!isSaving && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    if (isSaving) submit();
    else close();
  });
  byId("save").addEventListener("click", submit);
  byId("discard").addEventListener("click", () => {
    discard(open.note, open.kind);
    close();
  });

  return {
    begin(note, kind, initial, anchor) {
      display(note, kind, initial, anchor);
      field.focus();
      field.setSelectionRange(field.value.length, field.value.length);
    },
    // A note's draft shows with it, but takes no keys until it is asked for.
    follow(note) {
      if (open && open.note === note) return;
      close();
      const kind = note && !note.saving && Object.keys(EDITOR_KINDS).find((kind) => drafts[`${note.id} ${kind}`]);
      if (kind) display(note, kind, "", drafts[`${note.id} ${kind}`].anchor);
    },
    // More may have been typed while this text was on its way. Returns the draft that is now done with, if any.
    saved(note, kind, text) {
      const draft = drafts[`${note.id} ${kind}`];
      if (!draft || draft.text !== text) return null;
      discard(note, kind);
      return { kind, ...draft };
    },
    // Gives back what `saved` returned. It never replaces other typing, and says whether it found room.
    restore(note, { kind, text, anchor }) {
      const draft = (drafts[`${note.id} ${kind}`] ??= { text, anchor });
      storeDrafts();
      if (open?.note === note && open.kind === kind && field.value !== draft.text) field.value = draft.text;
      return draft.text === text;
    },
    drafts: () => Object.entries(drafts).map(([key, { text }]) => ({ id: key.split(" ")[0], text, key })),
    forget(key) {
      delete drafts[key];
      storeDrafts();
    },
  };
}
