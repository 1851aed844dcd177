// time.js - Modelled cycles on each line of the source and each instruction.
//
// A cost is [runs, cycles, misses, mispredictions].

const NO_PROFILE = "To see where the time goes, make the page with --profile=INPUT.";

const percent = (cycles, total = record.assembly.total[1]) => `${(100 * cycles / (total || 1)).toFixed(1)}%`;

/** For each line, its `own` cost, and the cycles of what its calls `inlined`. */
function sumByLine({ costs, lines, calls }) {
  const sums = new Map();
  const at = line => sums.get(line) ?? sums.set(line, { own: [0, 0, 0, 0], inlined: 0 }).get(line);
  for (const [row, cost] of Object.entries(costs)) {
    cost.forEach((number, i) => { at(lines[row]).own[i] += number; });
    for (const line of new Set(calls[row])) at(line).inlined += cost[1];
  }
  return sums;
}

const brief = number => number ? number.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 }) : "";

/** Gives `row` its columns, and a bar as long as its share. */
function withCost(row, total, [, cycles = 0, misses, wrong] = [], inlined = 0) {
  const columns = [brief(cycles), brief(misses), brief(wrong)].map(text => text.padStart(6)).join("");
  const note = inlined ? `  ← ${brief(inlined)} in inlined calls` : "";
  return { ...row, cost: columns, share: cycles / (total || 1), note };
}

const describeTotal = ([runs, cycles, misses, wrong]) => [
  count(cycles, "modelled cycle"), count(runs, "instruction"), count(misses, "miss", "misses"),
  count(wrong, "misprediction"),
].join(", ");

function showCosts(pane, rows, notice) {
  pane.body.before(make("div.heads", {}, "cycles  miss wrong"));
  pane.show(rows, notice);
}

/** The assembly of `owner`, which is our record or a rival's, with its costs if it has any. */
function showAssembly(pane, listing, owner = record) {
  const rows = rowsOf(listing, owner).map(abridgeAssembly);
  if (!listing.costs) return pane.show(rows, omissionOf(listing));
  pane.detail.textContent = pane.detail.title = describeTotal(listing.total);
  showCosts(pane, rows.map((row, i) => withCost(row, listing.total[1], listing.costs[i])), omissionOf(listing));
}

function showTime(main, tools) {
  const { assembly } = record, source = new Pane("source", "source"), code = new Pane("assembly", "assembly");
  main.append(source.element, code.element);
  tools.append(makeFunctionMenu());
  showAssembly(code, assembly);
  if (!assembly.costs) return source.show(rowsOf(record.source), NO_PROFILE);

  const sums = sumByLine(assembly), rows = rowsOf(record.source), MOST_LINES = 40;
  showCosts(source, rows.map(row =>
    withCost(row, assembly.total[1], sums.get(row.line)?.own, sums.get(row.line)?.inlined)), omissionOf(record.source));
  const hottest = [...sums].filter(([line, { own }]) => rows[line - 1] && own[1])
    .sort(([, a], [, b]) => b.own[1] - a.own[1]).slice(0, MOST_LINES);
  main.prepend(makeChoices("Hottest lines", hottest.map(([line, { own }]) => ({
    text: `${line}  ${rows[line - 1].text.trim()}`,
    note: percent(own[1]),
    choose: () => {
      light.moveTo(line);
      light.pin(true);
    },
  }))));
  if (hottest.length && !light.pinned) light.moveTo(hottest[0][0]);
}
