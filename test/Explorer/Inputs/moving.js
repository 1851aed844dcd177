// Moves about by keyboard, history and search; see ../moving.sy.

const paneOf = name => light.panes.find(pane => pane.element.dataset.pane === name);
const focusedPane = () => document.activeElement.closest(".pane")?.dataset.pane;
const lineOf = text => paneOf("source").rows.find(row => row.text.includes(text) && !row.text.includes("//")).line;
const fits = () => all(".pane:not([hidden]), header").every(element => {
  const { right, bottom, width, height } = element.getBoundingClientRect();
  return right <= innerWidth + 1 && bottom <= innerHeight + 1 && width >= 250 && (element.matches("header") || height > 550);
});
say("window", innerWidth, innerHeight);

for (let i = 0; i < 40 && !document.activeElement.matches(".scroller"); i++) await press("Tab");
say("tab reaches", focusedPane(), "with an outline", getComputedStyle(document.activeElement).outlineStyle);
const call = lineOf("sum + square("), body = lineOf("x * x");
for (let i = 1; i < call; i++) await press("ArrowDown");
await press("Enter");
say("the call lights", ...rowsIn("assembly", ".lit").map(code));
say("the address pins it", location.hash.includes(`line=${call}`));
const step = lineOf("i = i + 1");
say("the increment has", ...paneOf("assembly").rows.filter(row => row.line === step).map(row => row.text));

await click(labelled("Exact text"));
paneOf("llvm").scrollTo(20, 0);
await until(() => location.hash.includes("at.llvm=20"));
await press("2");
say("key 2 shows", all("main")[0].className);
history.back();
await until(() => all("main")[0].className !== "passes");
say("back shows", all("main")[0].className, "exact", labelled("Exact text").firstChild.checked,
  "at row", paneOf("llvm").scroller.scrollTop / ROW, "pinned", light.pinned && light.line === call);
history.forward();
await until(() => all("main")[0].className === "passes");

const visited = [];
let inView = true;
while (visited.length < 4) {
  await press("Shift", "ArrowRight");
  visited.push(all(".step.current span")[0].textContent);
  inView &&= paneOf("changes").rows.some((row, i) => isFrom(row, call) && paneOf("changes").isInView(i));
}
say("the line changes in", ...visited, "in view", inView, "skipping", all(".step.touches").length < all(".step:not(.idle)").length);
await click(labelled("sysy-inline"));
const inlining = paneOf("changes").rows.filter(row => row.kind && /call @square|muli/.test(row.text) && isFrom(row, call));
say("inlining", ...inlining.map(row => `${row.kind} ${row.text.match(/call|muli/)}`));
await press("Escape");

await press("1");
await press("/");
await type("putch");
await press("Enter");
say("enter goes to", all("#matches")[0].textContent);
await press("Escape");
let copied;
document.addEventListener("copy", event => { copied = event.clipboardData.getData("text/plain"); });
await click(rowsIn("llvm", ".copy")[0]);
say("all is copied", copied.split("\n").length - 1 === paneOf("llvm").rows.length,
  "though not drawn", rowsIn("llvm").length < paneOf("llvm").rows.length);
await choose("Function", "pick");
say("the menu shows", paneOf("source").rows.some((row, i) => row.text.startsWith("int pick") && paneOf("source").isInView(i)));

const views = [];
for (const key of "1234567") {
  document.activeElement.blur();
  await press(key);
  views.push(`${all("main")[0].className} ${fits()}`);
}
say("fit:", ...views);

visit("graphs", "main");
say("the graph is legible", paneOf("graph").scale >= 0.9, "cases", ...all(".case").map(label => label.textContent).sort());
paneOf("graph").focus();
await press("+");
const zoom = paneOf("graph").scale;
await click(labelled("← Previous"));
say("the zoom stays", paneOf("graph").scale === zoom);
await click(labelled("sysy-form-switches"));
say("beside it", ...rowsIn("source", ".remark").map(code));
await click(labelled("sysy-inline"));
say("no graph:", rowsIn("graph", ".notice")[0].textContent);

visit("registers", "main");
const registers = paneOf("registers"), spill = registers.rows.findIndex(row => row.kind === "spill");
registers.focus();
registers.goTo(spill);
await press("v");
say("the spill lists", all(".uses")[0].textContent);
await click(all(".uses .link").find(link => link.textContent.startsWith("reload")));
say("and leads to a", registers.rows[registers.cursor].kind, registers.isInView(registers.cursor));

visit("loops", lineOf("while (j < n)"));
say("done:", ...all(".done li").map(item => item.textContent));
visit("loops", lineOf("while (k < n)"));
say("declined:", ...all(".declined li").map(item => item.textContent));

visit("time");
say("hottest", all(".step")[0].textContent);
await click(all(".step")[0]);
say("its instructions cost", rowsIn("assembly", ".lit .cost").some(cost => /\d/.test(cost.textContent)));
say("total", rowsIn("assembly", ".detail")[0].textContent);
const own = [...sumByLine(record.assembly).values()].reduce((sum, { own }) => sum + own[1], 0);
say("the lines add up", own <= record.assembly.total[1] && own > 0.9 * record.assembly.total[1]);

visit("compare");
say("beside", rowsIn("theirs", ".title")[0].textContent, "vectors",
  paneOf("theirs").rows.some(row => row.kind === "added" && row.text.includes("vsetvli")), all(".ratio")[0].textContent);
await choose("Level", "scf");
say("on scf", paneOf("theirs").rows.some(row => row.text.includes("lanes.")));
await choose("Beside", "mine.s");
say("own assembly", paneOf("theirs").rows.some(row => row.line === body), all(".ratio")[0].textContent);
