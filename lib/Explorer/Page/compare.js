// compare.js - This build beside another, or beside a user's own assembly.

const NO_RIVAL = "To see two at once, make the page with --compare=OPTIONS or --compare=FILE.s.";

/** Marks the rows of each side that the other lacks. */
function markDifferences(ours, theirs) {
  const rows = [ours, theirs].map(pane => pane.rows);
  const pairs = match(...rows.map(side => side.map(row =>
    diffKey({ text: row.text.replace(/\.L[\w.]+|\b(f?[ast]\d+)\b/g, "_"), line: 0 }))));
  [ours, theirs].forEach((pane, side) => {
    const same = new Set(pairs.map(pair => pair[side]));
    pane.show(pane.rows.map((row, i) => (same.has(i) ? row : { ...row, kind: side ? "added" : "removed" })),
      pane.notice.textContent);
  });
}

/** #compare/0/llvm shows the first rival, at the end of the llvm level. */
function showComparison(main, tools, [chosenRival, chosenLevel]) {
  const source = makeSourcePane();
  main.append(source.element);
  if (!record.rivals.length) return source.show(source.rows, NO_RIVAL);
  const index = record.rivals[Number(chosenRival)] ? Number(chosenRival) : 0, rival = record.rivals[index];
  const endOf = (owner, level) => owner?.listings[owner.steps.findLast(step => step.level === level)?.listing];
  const levels = [...Object.keys(LEVELS).filter(level => endOf(record, level) && endOf(rival.record, level)), "assembly"];
  const level = levels.includes(chosenLevel) ? chosenLevel : "assembly";

  const panes = [["ours", "this build", record], ["theirs", rival.name, rival.record]].map(([name, title, owner]) => {
    const pane = new Pane(name, level === "assembly" ? level : "ir", title);
    if (level === "assembly") showAssembly(pane, owner?.assembly ?? rival.assembly, owner ?? record);
    else pane.show(rowsOf(endOf(owner, level), owner).map(abridge), omissionOf(endOf(owner, level)));
    main.append(pane.element);
    return pane;
  });
  if (rival.record) markDifferences(...panes);
  const [ours, theirs] = [record, rival.record ?? rival].map(({ assembly }) => assembly.total?.[1]);
  if (ours && theirs) tools.append(make("b.ratio", {}, `The other takes ${(theirs / ours).toFixed(2)} times the cycles`));
  tools.append(
    makeMenu("Beside", record.rivals.map(({ name }, i) => [i, name]), index, i => visit("compare", i, level)),
    makeMenu("Level", levels.map(name => [name, name]), level, name => visit("compare", index, name)),
    makeFunctionMenu());
}
