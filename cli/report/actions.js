// Settle notes from a served page. The next note shows at once, and an answer that fails is reported by its note.

const OUTCOMES = { keep: "kept", edit: "edited", drop: "dropped", reanchor: "re-anchored", detach: "detached" };
const QUOTED_CHARACTERS = 60;

// `page` has `chosen()`, `open(note)`, `advance()`, `isDone()`, `redraw(note)` and `take(note, update)`.
function createActions(report, page) {
  const queue = createQueue((length) => (byId("saving").textContent = length ? `Saving ${formatted(length)}…` : ""));
  const editor = createEditor((note, kind, typed, id) => {
    if (obstacles.any(note)) tell(obstacles.any(note));
    else if (kind === "edit") edit(note, typed);
    else reanchor(note, note.anchors.find((anchor) => anchor.id === id) ?? movable(note), typed);
  });
  // What can be undone, oldest first. An entry gets its `receipt` when the server has stored the answer.
  // Receipts mean nothing to a later server, so they are kept under the token.
  const [done, storeDone] = tabValue(`done ${location.search}`, []);
  done.splice(0, Infinity, ...done.filter(({ receipt }) => receipt));
  // How each entry's note was shown before it, so that an answer can follow an undo at once.
  const shownBefore = new WeakMap();
  const problems = new Map();

  const tell = (text) => byId("told").replaceChildren(...withCode(text));
  const quotation = ({ text }) => `“${text.slice(0, QUOTED_CHARACTERS)}${text.length > QUOTED_CHARACTERS ? "…" : ""}”`;
  const shownAnchors = (note) => note.anchors.filter(({ seen }) => seen);
  const movable = (note) => shownAnchors(note).find(({ place }) => !place) ?? shownAnchors(note)[0];
  const answerFor = ({ id, seen }, action, more) => ({ anchor: id, action, seen, ...more });

  function complain(key, parts, onDismiss) {
    problems.get(key)?.remove();
    const dismiss = () => {
      problems.get(key).remove();
      onDismiss?.();
    };
    problems.set(key, element("p.problem", element("span", parts), button(".link", dismiss, "Dismiss")));
    byId("problems").append(problems.get(key));
  }

  function failed(note, what, error) {
    const link = button(".link", () => page.open(note), quotation(note));
    complain(note.id, [element("b", `Not ${what}: `), link, " ", ...withCode(error.message)]);
  }

  // `after` is told the server's answer, or null and the error.
  function send(note, what, request, after) {
    note.saving = (note.saving ?? 0) + 1;
    queue.add(async () => {
      let [answer, update, failure] = [null, null, null];
      try {
        answer = await request();
        update = answer?.update;
        for (const warning of answer?.warnings ?? [])
          complain(warning, [element("b", "Warning. "), ...withCode(warning)]);
      } catch (error) {
        [update, failure] = [error.update, error];
        failed(note, what, error);
      }
      note.saving -= 1;
      after(answer, failure);
      storeDone();
      // While more answers are on their way, the note stays as the person who gave them saw it.
      note.update = update ?? note.update;
      if (note.update && !note.saving) page.take(note, note.update);
      else page.redraw(note);
      if (!note.saving) note.update = null;
      drawUndo();
    });
  }

  function settle(note, action, answers, { typed, isFinished = true } = {}) {
    const entry = { note: note.id };
    const outcome = OUTCOMES[action];
    problems.get(note.id)?.remove();
    done.push(entry);
    const { text, editable, rewritten, status, suspect, anchors, outcome: earlier = null } = note;
    shownBefore.set(entry, { text, editable, rewritten, status, suspect, anchors, outcome: earlier });
    if (isFinished) note.outcome = outcome;
    const said = `${outcome[0].toUpperCase()}${outcome.slice(1)} ${quotation(note)}.`;
    send(
      note,
      outcome,
      () => ask("settle", { note: note.id, answers }),
      (answer) => {
        if (answer) {
          entry.receipt = answer.receipt;
          entry.draft = editor.saved(note, action, typed);
          const isLast = queue.length() === 1 && page.isDone();
          tell(isLast ? `${said} No listed note is left in doubt.` : said);
        } else {
          if (done.includes(entry)) done.splice(done.indexOf(entry), 1);
          note.outcome = earlier;
          tell("");
        }
      },
    );
    drawUndo();
    if (isFinished) page.advance();
    page.redraw(note);
  }

  // Each returns why it cannot be done to the note, or nothing.
  const obstacles = {
    any(note) {
      if (!isLive(note))
        return `This note is ${note.outcome}. If it was dropped, \`myc restore ${note.id}\` brings it back.`;
      if (!note.anchors.length) return "This note has no anchor. `myc update` and `myc retract` change such a note.";
      if (!shownAnchors(note).length) return "This note's code is private. `myc report --serve --private` shows it.";
    },
    keep(note) {
      if (note.outcome) return `This note is already ${note.outcome}.`;
      if (!note.anchors.some(needsAttention)) return "Nothing that this note rests on has changed.";
      if (!shownAnchors(note).some(needsAttention)) return "The code in doubt is private. `--private` shows it.";
      if (!keepable(note).length) return "Its code has no one place today. Re-anchor the note, or drop it.";
    },
    edit(note) {
      if (note.editable === null) return "Its text holds a secret, which is masked here. `myc update` changes it.";
      if (!placed(note).length) return "Its code has no one place today. Re-anchor the note first, or drop it.";
    },
    detach: (note) => !needsAttention(movable(note)) && "None of this note's anchors is in doubt.",
    rewrite: (note) => (note.rewritten ? obstacles.edit(note) : "No name in this note has changed."),
  };
  const obstacle = (note, name) => obstacles.any(note) || obstacles[name]?.(note);
  const placed = (note) => shownAnchors(note).filter(({ place }) => place);
  const keepable = (note) => placed(note).filter(needsAttention);
  const isAllPlaced = (note) => shownAnchors(note).every(({ place }) => place);
  const isOnlyDoubt = (note, anchor) => !shownAnchors(note).some((other) => other !== anchor && needsAttention(other));

  function keep(note) {
    const answers = keepable(note).map((anchor) => answerFor(anchor, "keep"));
    settle(note, "keep", answers, { isFinished: isAllPlaced(note) });
  }

  function edit(note, text) {
    const [first, ...others] = placed(note).length ? placed(note) : shownAnchors(note);
    const kept = others.filter(({ place }) => place).map((anchor) => answerFor(anchor, "keep"));
    settle(note, "edit", [answerFor(first, "edit", { text }), ...kept], { typed: text, isFinished: isAllPlaced(note) });
  }

  function reanchor(note, anchor, target) {
    const answers = [answerFor(anchor, "reanchor", { target: target.trim() })];
    settle(note, "reanchor", answers, { typed: target, isFinished: isOnlyDoubt(note, anchor) });
  }

  function detach(note, anchor) {
    settle(note, "detach", [answerFor(anchor, "detach")], { isFinished: isOnlyDoubt(note, anchor) });
  }

  const askWhere = (note, anchor) => editor.begin(note, "reanchor", anchor.candidates[0]?.target ?? "", anchor.id);

  function giveBack(note, draft) {
    if (!draft) return false;
    if (editor.restore(note, draft)) return true;
    complain(`undone ${draft.text}`, [element("b", "Undone, and a newer draft has its place: "), draft.text]);
    return false;
  }

  function undo() {
    const entry = done.pop();
    if (!entry) return tell("There is nothing to undo.");
    // A note that was dropped before a reload is not on the page until it is back.
    const note = report.notes.find(({ id }) => id === entry.note) ?? { id: entry.note, text: entry.note, anchors: [] };
    const { saving, update, ...before } = note;
    Object.assign(note, { outcome: null, isRemoved: false }, shownBefore.get(entry));
    // An answer that failed on its way has no receipt, and nothing to undo.
    send(
      note,
      "undone",
      () => (entry.receipt ? ask("undo", { receipt: entry.receipt }) : null),
      (answer, failure) => {
        if (answer) tell(giveBack(note, entry.draft) ? "Undone. What you typed is back, as a draft." : "Undone.");
        if (!failure) return;
        Object.assign(note, before);
        if (failure.code !== "cannot_undo") done.push(entry);
      },
    );
    drawUndo();
    if (report.notes.includes(note)) page.open(note);
  }

  const deeds = {
    keep,
    edit: (note) => editor.begin(note, "edit", note.rewritten ?? note.editable),
    rewrite: (note) => edit(note, note.rewritten),
    drop: (note) => settle(note, "drop", [answerFor(shownAnchors(note)[0], "drop")]),
    reanchor: (note) => askWhere(note, movable(note)),
    detach: (note) => detach(note, movable(note)),
  };

  function act(name) {
    const note = page.chosen();
    if (name === "undo") return undo();
    if (name === "skip") return page.advance();
    if (!note) return;
    const why = obstacle(note, name);
    if (why) tell(why);
    else deeds[name](note);
  }

  // The digits go to the first anchor that has candidates.
  const withCandidates = (note) => shownAnchors(note).find(({ candidates }) => candidates.length);

  function takeCandidate(note, anchor, position) {
    const why = obstacle(note) || (!anchor?.candidates[position] && `There is no candidate ${position + 1}.`);
    if (why) tell(why);
    else reanchor(note, anchor, anchor.candidates[position].target);
  }

  // The next note must not be answered unread: by the second click of a double click, by a Space that was meant to
  // scroll and falls on the button that was clicked, or by an Enter that is held down.
  const once = (deed) => (event) => {
    if (event.detail > 0) byId("detail").focus({ preventScroll: true });
    if (event.detail <= 1) deed();
  };
  byId("actions").addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );
  const buttons = [...byId("actions").querySelectorAll("[data-action]")];
  for (const each of buttons)
    each.addEventListener(
      "click",
      once(() => act(each.dataset.action)),
    );
  const drawUndo = () => buttons.at(-1).setAttribute("aria-disabled", !done.length);
  drawUndo();

  for (const { id, text, key } of editor.drafts()) {
    if (report.notes.some((note) => note.id === id)) continue;
    const parts = [element("b", `Not saved, and ${id} is no longer listed: `), text];
    complain(key, parts, () => editor.forget(key));
  }
  addEventListener("beforeunload", (event) => {
    if (queue.length() || editor.drafts().length) event.preventDefault();
  });

  return {
    whenSaved: queue.whenEmpty,
    // Returns what the key does, if anything.
    forKey(key) {
      const note = page.chosen();
      if (/^[1-9]$/.test(key)) return note && (() => takeCandidate(note, withCandidates(note), Number(key) - 1));
      if (key === "x") return () => act("detach");
      const owner = buttons.find((each) => each.getAttribute("aria-keyshortcuts") === key);
      return owner && (() => act(owner.dataset.action));
    },
    forAnchor(note, anchor) {
      if (
        obstacle(note) ||
        !needsAttention(anchor) ||
        (anchor.place && note.anchors.length === 1 && !anchor.candidates.length)
      )
        return null;
      const choices = anchor.candidates.map(({ place }, position) => {
        const key = anchor === withCandidates(note) && position < 9 && element("kbd", `${position + 1}`);
        return button(
          ".action",
          once(() => takeCandidate(note, anchor, position)),
          key,
          `Move to ${placeText(place)}`,
        );
      });
      const elsewhere = button(".action", () => askWhere(note, anchor), "Move elsewhere…");
      const off = button(
        ".action",
        once(() => detach(note, anchor)),
        anchor === movable(note) && element("kbd", "x"),
        "Detach from this code",
      );
      return element("p.commands", choices, elsewhere, off);
    },
    show(note) {
      for (const each of buttons.filter(({ dataset }) => dataset.action in deeds)) {
        const why = note ? obstacle(note, each.dataset.action) : "No note is chosen.";
        withAttributes(each, { "aria-disabled": Boolean(why), title: why || each.dataset.meaning });
      }
      editor.follow(note);
    },
  };
}
