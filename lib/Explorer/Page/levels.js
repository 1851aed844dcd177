// levels.js - The source, the end of each level and the assembly, side by side.

const LEVELS = {
  sysy: "structured",
  scf: "counted loops",
  llvm: "control-flow graph",
  riscv: "before allocation",
};

/** A narrower window starts with fewer panes. page.css agrees. */
const MIN_PANE_WIDTH = 250;

/** Narrows the assembler's tabs. */
const abridgeAssembly = row =>
  ({ ...row, text: row.text.replace(/^\t(\S+)\t?/, (_, word) => ` ${word.padEnd(5)} `) });

/** #levels/source,llvm shows only those panes. */
function showLevels(main, tools, [chosen]) {
  const listings = new Map();
  for (const [level, detail] of Object.entries(LEVELS)) {
    const end = record.steps.findLast(step => step.level === level);
    if (!end) continue;
    const pane = new Pane(level, "ir");
    pane.detail.textContent = detail;
    listings.set(pane, [record.listings[end.listing], abridge]);
  }
  listings.set(new Pane("assembly", "assembly"), [record.assembly, abridgeAssembly]);
  const fill = () => {
    const exact = Boolean(address.get("exact"));
    main.classList.toggle("brief", !exact);
    for (const [pane, [listing, shorten]] of listings)
      pane.show(exact ? rowsOf(listing) : rowsOf(listing).map(shorten), omissionOf(listing));
  };
  fill();

  const elements = [makeSourcePane(), ...listings.keys()].map(pane => pane.element);
  const saveChoice = () =>
    address.setParts(elements.filter(pane => !pane.hidden).map(pane => pane.dataset.pane).join());
  tools.append(make("span.legend", {}, ...elements.map(element => {
    element.hidden = chosen ? !chosen.split(",").includes(element.dataset.pane)
      : innerWidth < elements.length * MIN_PANE_WIDTH && ["scf", "riscv"].includes(element.dataset.pane);
    return makeCheckbox(element.dataset.pane, !element.hidden, checked => {
      element.hidden = !checked;
      saveChoice();
      search.update();
    });
  })), makeOption("Exact text", "exact", () => {
    fill();
    search.update();
  }), makeFunctionMenu());
  main.append(...elements);
}
