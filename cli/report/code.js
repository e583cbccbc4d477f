// Confirmed code beside today's, with the changed lines marked.

// Spaces and tabs look alike, and like nothing, so the style draws a sign over each.
const spaceMark = (space) =>
  element(
    "mark",
    [...space].map((character) => element(character === "\t" ? "span.tab" : "span.space", character)),
  );

// Mark the words between what two lines share at their start and at their end, unless that is most of the line.
function withChangeMarked(line, other) {
  const [own, others] = [line, other].map((text) => text.match(/\w+|\W/gu) ?? []);
  const shortest = Math.min(own.length, others.length);
  let [head, tail] = [0, 0];
  while (head < shortest && own[head] === others[head]) head++;
  while (head + tail < shortest && own.at(-1 - tail) === others.at(-1 - tail)) tail++;
  const [before, after] = [own.slice(0, head).join(""), own.slice(own.length - tail).join("")];
  const middle = own.slice(head, own.length - tail).join("");
  const isAlike = (before + after).trim().length * 3 >= Math.max(line.trim().length, other.trim().length);
  if (!middle.trim() && line.trim()) return [before, middle && spaceMark(middle), after];
  return isAlike && middle ? [before, element("mark", middle), after] : [line];
}

// A long line may wrap after a dot or a bracket, rather than in the middle of a name.
const breakable = (text) =>
  text.split(/(?<=[.([])(?=\w)/).flatMap((piece, position) => [position > 0 && element("wbr"), piece]);

function codeLine(classes, number, sign, parts) {
  const code = element(
    "code",
    parts.flatMap((part) => (typeof part === "string" ? breakable(part) : part)),
  );
  // A wrapped line goes on under its own indentation, so the shape of the code survives.
  code.style.setProperty("--indent", code.textContent.match(/^[ \t]*/)[0].replaceAll("\t", "    ").length);
  return element(`div.line${classes}`, element("span.number", `${number}`), element("span.sign", sign), code);
}

function stretchRows(stretch, oldStart, newStart) {
  if (stretch.kind === "same") {
    return stretch.old.flatMap((line, offset) => [
      codeLine(".old", oldStart + offset, "", [line]),
      codeLine(".new", newStart + offset, "", [line]),
    ]);
  }
  const side = (classes, start, sign, lines, others, offset) =>
    offset < lines.length
      ? codeLine(classes, start + offset, sign, withChangeMarked(lines[offset], others[offset] ?? ""))
      : element("div.line.absent");
  const offsets = [...Array(Math.max(stretch.old.length, stretch.new.length)).keys()];
  return offsets.flatMap((offset) => [
    side(".old.removed", oldStart, "−", stretch.old, stretch.new, offset),
    side(".new.added", newStart, "+", stretch.new, stretch.old, offset),
  ]);
}

function codeHeading(title, place) {
  return element(
    "div.heading",
    element("b", title),
    element("code", placeText(place)),
    place.symbol && element("code", place.symbol),
  );
}

function indentation(margin) {
  const tabs = margin.split("\t").length - 1;
  const parts = [tabs && counted(tabs, "tab"), margin.length > tabs && counted(margin.length - tabs, "space")];
  return parts.filter(Boolean).join(" and ") || "nothing";
}

function pairingView(anchor, { place, stretches, margins }) {
  let [oldLine, newLine] = [anchor.origin.start, place?.start];
  const rows = stretches.flatMap((stretch) => {
    const [oldStart, newStart] = [oldLine, newLine];
    oldLine += stretch.old_count;
    newLine += stretch.new_count;
    const count = Math.max(stretch.old_count, stretch.new_count);
    if (stretch.kind === "folded") return element("div.gap", `⋯ ${counted(count, "unchanged line")}`);
    if (stretch.kind === "cut") return element("div.gap", `⋯ ${counted(count, "more line")} left out`);
    if (stretch.kind === "cut changes") {
      const text = `⋯ ${counted(count, "more line")} left out, with more changes: `;
      return element("div.gap.warning", text, commandLine("anchor", "show", anchor.id));
    }
    return stretchRows(stretch, oldStart, newStart).filter((row) => place || row.matches(".old"));
  });
  const confirmed = codeHeading("Confirmed", anchor.origin);
  if (!place) return element("div.code.alone", confirmed, rows);
  const isToday = anchor.place && placeText(anchor.place) === placeText(place);
  const number = anchor.candidates.findIndex((candidate) => placeText(candidate.place) === placeText(place)) + 1;
  const shift =
    margins &&
    element(
      "div.gap.warning",
      `Every line is now indented by ${indentation(margins[1])}, was ${indentation(margins[0])}.`,
    );
  return element("div.code", confirmed, codeHeading(isToday ? "Today" : `Candidate ${number}`, place), shift, rows);
}

function codeViews(anchor) {
  const shown = new Set(anchor.pairings.map(({ place }) => place && placeText(place)));
  const others = anchor.candidates.map(({ place }) => placeText(place)).filter((place) => !shown.has(place));
  if (anchor.is_area) return others.length > 0 ? [element("p.quiet", `It may now be: ${others.join(", ")}`)] : [];
  return [
    ...anchor.pairings.map((pairing) => pairingView(anchor, pairing)),
    others.length > 0 &&
      element("p.quiet", `${counted(others.length, "more candidate")}, not compared: ${others.join(", ")}`),
  ];
}
