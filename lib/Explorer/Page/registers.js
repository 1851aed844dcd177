// registers.js - Live ranges: a column for each register, a bar for each value.

/** A column's width in pixels. page.css agrees. */
const LANE = 15;
/** Drawing more spill slots than this would make scrolling slow. */
const MAX_SLOTS = 100;

function classifyRow(row) {
  const kind = /\briscv\.(spill|reload|copy|call)\b/.exec(row.text)?.[1];
  return { ...abridge(row), kind };
}

/** One bar, with a ring where its value is defined and a dot at each use. */
function drawRange(rows, place, column, [value, first, last, liveIn, liveOut], [top, end]) {
  const from = first + (liveIn ? 0 : 0.5), to = last + (liveOut ? 1 : 0.5);
  const bar = make(`div.range.${place.kind}`, {
    title: `${value} in ${place.name}`,
    style: `left: ${column * LANE}px; top: ${from * ROW}px; height: ${(to - from) * ROW}px`,
  });
  bar.dataset.value = value;
  for (let i = Math.max(first, top); i <= Math.min(last, end); i++) {
    const defines = i === first && !liveIn;
    if (defines || rows[i].text.match(NAME)?.includes(value))
      bar.append(make(defines ? "i.definition" : "i.use", { style: `top: ${(i + 0.5 - from) * ROW}px` }));
  }
  return bar;
}

/** Stresses every bar of a value, and its name in the code. */
function stressValue(pane, value) {
  for (const element of pane.sheet.querySelectorAll(".range, .value"))
    element.classList.toggle("near", (element.dataset.value ?? element.textContent) === value);
}

/**
 * The rows that read `value`. A slot's value may reach a reload as the argument
 * of a block, so the reloads of such arguments in its slot count too.
 */
function findUses(rows, places, value) {
  const place = places.find(({ ranges }) => ranges.some(([name]) => name === value));
  const isArgument = ([, first]) => /^\s*\^/.test(rows[first]?.text);
  const names = new Set([value, ...place?.kind === "slot" ? place.ranges.filter(isArgument).map(([name]) => name) : []]);
  const operandsOf = ({ text }) => (/^\s*\^/.test(text) ? [] : text.replace(/^[^=(]*=/, "").match(NAME) ?? []);
  return [place, [...rows.keys()].filter(i => operandsOf(rows[i]).some(name =>
    name === value || (rows[i].kind === "reload" && names.has(name))))];
}

/** A line of buttons, one for each use of `value`. */
function listUses(pane, places, value) {
  const [place, uses] = findUses(pane.rows, places, value);
  if (!place) return;
  pane.value = value;
  address.set("value", value);
  stressValue(pane, value);
  pane.uses.replaceChildren(`${value} in ${place.name}, ${count(uses.length, "use")}: `, ...uses.map(i =>
    make("button.link", { title: pane.rows[i].text.trim(), onclick: () => pane.goTo(i) },
      `${pane.rows[i].kind ?? "row"} ${i + 1}`)));
}

function showAllocation(pane, { listing, places }) {
  const rows = rowsOf(listing).map(classifyRow);
  const numSlots = places.filter(place => place.kind === "slot").length;
  const omitted = Math.max(0, numSlots - MAX_SLOTS), shown = places.slice(0, places.length - omitted);
  const numRows = kind => rows.filter(row => row.kind === kind).length;
  pane.detail.textContent = [
    count(places.length - numSlots, "register"), count(numSlots, "spill slot"), count(numRows("spill"), "spill"),
    count(numRows("reload"), "reload"), count(numRows("copy"), "copy", "copies"),
  ].join(", ");

  const lanes = make("div.lanes");
  const names = make("div.places", {}, ...shown.map(({ name, kind }) => make(`span.${kind}`, {}, name)));
  pane.element.style.setProperty("--lanes", shown.length);
  pane.body.before(names);
  pane.sheet.append(lanes);
  pane.scroller.addEventListener("scroll", () => {
    names.style.translate = `${-pane.scroller.scrollLeft}px`;
  });
  const valueAt = target => target.closest(".range")?.dataset.value ?? target.closest(".value")?.textContent;
  const definedBy = row => row?.text.match(/^\s*(%[\w.-]+)/)?.[1];
  pane.uses = make("div.uses", {}, "Click a value for its uses, or press V on a row. A spill lists its reloads.");
  pane.body.after(pane.uses);
  pane.sheet.onmouseover = ({ target }) => stressValue(pane, valueAt(target) ?? pane.value);
  pane.sheet.onclick = ({ target }) => listUses(pane, places, valueAt(target) ?? definedBy(target.closest(".row")?.row));
  pane.scroller.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    const values = [...new Set(rows[pane.cursor].text.match(/%[\w.-]+/g))];
    if (key.toLowerCase() === "v" && !ctrlKey && !metaKey)
      listUses(pane, places, values[(values.indexOf(pane.value) + 1) % values.length]);
  });
  pane.onDraw = (top, end) => {
    lanes.replaceChildren(...shown.flatMap((place, column) => place.ranges
      .filter(([, first, last]) => last >= top && first < end)
      .map(range => drawRange(rows, place, column, range, [top, Math.min(end, rows.length - 1)]))));
    stressValue(pane, pane.value);
  };
  pane.show(rows, `${omissionOf(listing)} ${omitted ? `Left out: the last ${count(omitted, "slot")}.` : ""}`.trim());
  listUses(pane, places, address.get("value"));
}

/** #registers/main shows `main`. */
function showRegisters(main, tools, [chosen]) {
  const names = record.allocations.map(({ name }) => name);
  const name = names.includes(chosen) ? chosen : "main";
  const allocation = record.allocations[names.indexOf(name)];
  const pane = new Pane("registers", "ir", name);
  main.append(pane.element, makeSourcePane().element);
  tools.append(
    makeLegend(["temporary", "caller-saved"], ["saved", "callee-saved"], ["slot", "spill slot"],
      ["spill", "spill"], ["reload", "reload"], ["call", "call"]),
    makeMenu("Function", names.map(name => [name, name]), name, name => visit("registers", name)));
  if (allocation?.places) showAllocation(pane, allocation);
  else pane.show([], allocation ? "The function is large, so its live ranges are left out."
    : "The input was past register allocation already.");
}
