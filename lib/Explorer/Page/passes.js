// passes.js - Each pass's changes, with its remarks under their source lines.

/** The unchanged rows that stay in view around a change. */
const CONTEXT = 3;

const LARGE_PROGRAM = "The program is large here, so its IR after this pass is left out.";

/** The last step before `index` whose IR was recorded, or -1. */
const previousListed = index =>
  record.steps.findLastIndex((step, i) => i < index && "listing" in step);

function didSomething(index) {
  const step = record.steps[index], previous = record.steps[index - 1];
  return !previous || step.numRemarks > 0 || !("listing" in step) || step.listing !== previous.listing;
}

/** Whether step `index` changed the code that comes from `line`. */
function changesLine(index, line) {
  const [before, after] = [previousListed(index), index].map(i => record.listings[record.steps[i]?.listing]);
  if (!before || !after || before === after) return false;
  const codeOf = ({ texts, lines, calls }) => texts
    .filter((_, i) => isFrom({ line: lines[i], calls: calls[i] }, line))
    .map(text => diffKey({ text: record.texts[text] })).join("\n");
  return codeOf(before) !== codeOf(after);
}

/** A column of `indices` of steps, under the names of their levels. */
class StepList {
  constructor(indices, isActive, onChoose) {
    Object.assign(this, { indices, isActive, onChoose });
    this.element = makeColumn("Passes");
    this.buttons = new Map();
    let level;
    for (const index of indices) {
      const step = record.steps[index], growth = index ? step.ops - record.steps[index - 1].ops : 0;
      if (step.level !== level) this.element.append(make("h3", {}, level = step.level));
      const button = make(`button.step.${isActive(index) ? "" : "idle"}`,
        { title: step.summary, onclick: () => this.choose(index) }, make("span", {}, step.name));
      if (step.numRemarks)
        button.append(make("b.remarks", { title: count(step.numRemarks, "remark") }, step.numRemarks));
      if (growth)
        button.append(make("b.gray", { title: count(step.ops, "op") },
          `${growth > 0 ? "+" : "−"}${Math.abs(growth)}`));
      this.buttons.set(index, button);
      this.element.append(button);
    }
    document.onkeydown = event => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction || event.altKey || event.metaKey || isTypedInto(event.target)) return;
      event.preventDefault();
      this.move(direction, event.shiftKey && light.pinned);
    };
    this.skips = [[-1, "⇤ Line"], [1, "Line ⇥"]].map(([direction, text]) => make("button", {
      title: "The nearest pass that changes the pinned line (Shift and an arrow key)",
      onclick: () => this.move(direction, true),
    }, text));
    light.onPin = () => {
      for (const button of this.skips) button.disabled = !light.pinned;
      for (const [index, button] of this.buttons)
        button.classList.toggle("touches", light.pinned && changesLine(index, light.line));
    };
    light.onPin();
  }

  choose(index) {
    markCurrent(this.buttons.get(index));
    this.current = index;
    this.onChoose(index);
    if (light.pinned) for (const pane of light.panes) pane.follow(true);
    search.update();
  }

  /** Goes to the next step in `direction` that did something, or changed the pinned line. */
  move(direction, onLine = false) {
    const beyond = this.indices.filter(i => (i - this.current) * direction > 0 &&
      (onLine ? this.buttons.get(i).classList.contains("touches") : this.isActive(i)));
    if (beyond.length) this.choose(beyond.at(direction > 0 ? 0 : -1));
  }

  makeButtons() {
    return make("span.buttons", {}, this.skips[0],
      make("button", { title: "The left arrow key", onclick: () => this.move(-1) }, "← Previous"),
      make("button", { title: "The right arrow key", onclick: () => this.move(1) }, "Next →"), this.skips[1]);
  }
}

/** Hides the rows that are far from any change, match or pinned line, but for each function's first. */
function foldRows(rows, isOpen, open) {
  const shown = rows.map(row => /^ {2}\w+\.func .*\{$/.test(row.text));
  rows.forEach((row, i) => {
    if (row.kind || search.finds(row) || (light.pinned && isFrom(row, light.line)))
      shown.fill(true, Math.max(0, i - CONTEXT), i + CONTEXT + 1);
  });
  const folded = [];
  for (let i = 0; i < rows.length;) {
    const start = i;
    while (i < rows.length && !shown[i]) i++;
    if (i - start > CONTEXT && !isOpen(start))
      folded.push({
        kind: "fold", text: `⋯ ${count(i - start, "unchanged line")}`,
        folded: rows.slice(start, i), action: () => open(start),
      });
    else
      for (let j = start; j < i; j++) folded.push(rows[j]);
    if (i < rows.length) folded.push(rows[i++]);
  }
  return folded;
}

function showRemarks(pane, step) {
  const CHAR_WIDTH = 7.3, MARGIN = 12;
  const columns = Math.max(20, Math.floor(pane.scroller.clientWidth / CHAR_WIDTH) - MARGIN);
  const wrapped = new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S+`, "g");
  const remarks = Map.groupBy(step.remarks, remark => remark.line);
  const under = line => [...Map.groupBy(remarks.get(line) ?? [], remark => remark.text)]
    .flatMap(([text, same]) => (same.length > 1 ? `${text} (${same.length} times)` : text).match(wrapped))
    .map(text => ({ kind: "remark", text, line }));
  const rows = [...under(0), ...rowsOf(record.source).flatMap(row => [row, ...under(row.line)])];
  const omitted = step.numRemarks - step.remarks.length;
  pane.show(rows, `${omissionOf(record.source)} ${omitted ? `Left out: ${count(omitted, "remark")}.` : ""}`.trim());
  pane.detail.textContent = step.numRemarks ? `with ${count(step.numRemarks, "remark")}` : "";
  const first = rows.findIndex(row => row.kind === "remark");
  if (first >= 0 && !pane.isInView(first)) pane.scrollTo(first);
}

/** Gives the rows that show what step `index` did, and a notice. */
function describeChanges(index) {
  const step = record.steps[index], previous = previousListed(index);
  if (!("listing" in step)) return [[], LARGE_PROGRAM];
  const listing = record.listings[step.listing], notices = [omissionOf(listing)];
  if (previous < 0) return [rowsOf(listing), notices[0]];
  if (previous < index - 1)
    notices.push(`These are all the changes since ${record.steps[previous].name}.`);
  if (step.listing === record.steps[previous].listing) notices.push("This pass changed nothing.");
  const before = record.listings[record.steps[previous].listing];
  return [diffRows(rowsOf(before), rowsOf(listing)), notices.join(" ").trim()];
}

/** #passes/12 shows the twelfth pass. */
function showPasses(main, tools, [chosen]) {
  const changes = new Pane("changes", "ir"), source = makeSourcePane();
  let rows, notice;
  const opened = new Set();
  const draw = () => changes.show(address.get("whole") || !rows.some(row => row.kind) ? rows
    : foldRows(rows, start => opened.has(start), start => {
      opened.add(start);
      draw();
    }), notice);
  changes.refresh = draw;

  const indices = [...record.steps.keys()];
  const steps = new StepList(indices, didSomething, index => {
    const step = record.steps[index];
    address.setParts(index);
    [rows, notice] = describeChanges(index);
    opened.clear();
    changes.title.textContent = step.name;
    changes.detail.textContent = step.summary.replaceAll("`", "");
    draw();
    changes.scrollTo(Math.max(0, changes.rows.findIndex(row => row.kind && row.kind !== "fold")));
    showRemarks(source, step);
  });
  main.append(steps.element, changes.element, source.element);
  tools.append(
    makeLegend(["removed", "removed"], ["added", "added"], ["moved", "moved"], ["changed", "new operand"]),
    makeOption("Whole listing", "whole", () => {
      draw();
      search.update();
    }),
    makeFunctionMenu(),
    steps.makeButtons());
  steps.choose(indices.includes(Number(chosen)) ? Number(chosen) : indices.slice(1).find(didSomething) ?? 0);
}
