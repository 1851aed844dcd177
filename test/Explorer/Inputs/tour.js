// Uses each view as a reader would; see ../page.sy.

const panes = all(".pane").map(pane => pane.dataset.pane);
say("panes", ...panes);
say("comment", code(rowWith("source", "// </")));
say("foreign elements", all("img, main script").length);
await point(rowWith("source", "int square"));
for (const pane of panes) say(pane, "lights", ...rowsIn(pane, ".lit").map(code));
await click(rowWith("source", "int square"));
await point(rowWith("source", "return sum"));
say("pinned line stays", rowsIn("source", ".lit")[0].dataset.line);
await click(labelled("Exact text"));
say("exact text", ...rowsIn("riscv", ".lit").map(code));
await press("Escape");
await point(rowWith("assembly", "call\tgetch"));
say("assembly points to", code(rowsIn("source", ".lit")[0]));

await click(labelled("Passes"));
await click(labelled("sysy-mem2reg"));
say("mem2reg removes", ...rowsIn("changes", ".removed").map(code));
await click(labelled("sysy-inline"));
const remark = rowsIn("source", ".remark")[0];
say("remark under", code(remark.previousSibling), "says", code(remark));
const position = () => Number(address.parts[0]), first = position();
await press("ArrowRight");
say("arrow key moves on", position() > first);

const keysBut = (rows, ...kinds) => rows.filter(row => !kinds.includes(row.kind)).map(diffKey).join("\n");
say("every diff rebuilds both sides", record.listings.slice(1).every((listing, i) => {
  const before = rowsOf(record.listings[i]), after = rowsOf(listing), rows = diffRows(before, after);
  return keysBut(rows, "added", "moved") === keysBut(before) && keysBut(rows, "removed", "left") === keysBut(after);
}));
const asRows = (...texts) => texts.map(text => ({ text, line: 1 }));
say("diff", ...diffRows(
  asRows("%0 = dead", "%1 = late", "%2 = one", "%3 = two", "%4 = three", "use %2", "user %2"),
  asRows("%0 = one", "%1 = two", "%2 = three", "%3 = late", "use %0", "user %1", "new"),
).map(row => row.kind ?? "same"));

/** How many of the boxes overlap an earlier one. Bars may meet in a row. */
const overlaps = selector => {
  const boxes = all(selector).map(node => node.getBoundingClientRect());
  return boxes.filter((a, i) => boxes.slice(0, i).some(b =>
    a.left < b.right && b.left < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom)).length;
};
await click(labelled("Control flow"));
say(`graph has blocks ${all(".node").length > 2}, overlaps ${overlaps(".node")},`,
  "back edges", all(".edge.back").length);
await click(all(".node .fold")[0]);
say("an opened block has", all(".node.open .code").filter(code => code.textContent.includes("@getint")).length, "calls");

await click(labelled("Registers"));
const has = selector => all(selector).length > 0;
say(`ranges in slots ${has(".range.slot")}, spills ${has(".row.spill")},`,
  `reloads ${has(".row.reload")}, overlaps ${overlaps(".range")}`);
