// loops.js - Each loop's story: what was done to it, and what stood in the way.

/** A pass that declines says so before it gives its reason. */
const isRefusal = text => /\b(not|kept|stays?)\b/.test(text.split(":")[0]);

/** The innermost loop that holds `line`. */
const findLoop = line => record.outline.loops.filter(({ first, last }) => first <= line && line <= last)
  .reduce((inner, loop) => (inner && inner.first > loop.first ? inner : loop), undefined);

/** For each loop, its distinct remarks in the order of the passes. */
function collectStories() {
  const stories = new Map(record.outline.loops.map(loop => [loop, new Map()])), loops = new Map();
  record.steps.forEach(({ name, remarks }, step) => {
    for (const { line, text } of remarks) {
      if (!loops.has(line)) loops.set(line, findLoop(line));
      const story = stories.get(loops.get(line)), key = `${name} ${line} ${text}`;
      if (story && !story.has(key)) story.set(key, { name, step, line, text });
    }
  });
  return stories;
}

/** Each "line 12" in a reason becomes a button that lights that line. */
function drawRemark({ name, step, line, text }, loop) {
  const link = number => make("button.link", { onclick: () => light.toggle(number) }, `line ${number}`);
  const parts = text.split(/\bline (\d+)/).map((part, i) => (i % 2 ? link(Number(part)) : part));
  return make("li", {}, make("button.link", { onclick: () => visit("passes", step) }, name),
    make("span", {}, ...line === loop.first ? [] : [link(line), ": "], ...parts));
}

/** #loops/12 tells of the loop on line 12. */
function showLoops(main, tools, [chosen]) {
  const stories = collectStories(), loops = [...stories.keys()].sort((a, b) => a.first - b.first);
  const costs = record.assembly.costs && sumByLine(record.assembly);
  const shareOf = ({ first, last }) => percent(
    [...costs].reduce((sum, [line, { own }]) => sum + (line >= first && line <= last ? own[1] : 0), 0));
  const title = make("h2"), story = make("div.story", { tabIndex: 0 }), source = makeSourcePane();
  const choose = loop => {
    address.setParts(loop.first);
    title.textContent = `The loop on line ${loop.first}`;
    const groups = Map.groupBy(stories.get(loop).values(), ({ text }) => isRefusal(text));
    story.replaceChildren(...[["Done", false], ["Declined", true]].flatMap(([heading, refused]) => [
      make("h3", {}, heading),
      make(`ul.${refused ? "declined" : "done"}`, {},
        ...groups.get(refused)?.map(remark => drawRemark(remark, loop)) ?? [make("li.gray", {}, "Nothing")]),
    ]));
    source.goTo(loop.first - 1);
  };
  const list = makeChoices("Loops", loops.map(loop => ({
    text: `${loop.first}  ${record.texts[record.source.texts[loop.first - 1]]?.trim() ?? ""}`,
    note: costs ? shareOf(loop) : "",
    choose: () => choose(loop),
  })));
  const pane = make("section.pane", {}, title, story);
  pane.dataset.pane = "story";
  main.append(list, pane, source.element);
  if (!loops.length) story.append(make("div.notice", {}, "The program has no loops."));
  const wanted = findLoop(Number(chosen) || light.line);
  list.children[Math.max(0, loops.indexOf(wanted))]?.click();
}
