// main.js - Unpacks the record, and shows the view that the address names.

const VIEWS = {
  levels: ["Levels", showLevels],
  passes: ["Passes", showPasses],
  graphs: ["Control flow", showGraphs],
  registers: ["Registers", showRegisters],
  loops: ["Loops", showLoops],
  time: ["Time", showTime],
  compare: ["Compare", showComparison],
};

/** Where each view was left, for its tab to return to. */
const lastAddresses = {};

/** Goes to a new entry of the history. The pinned line comes along. */
function visit(view, ...parts) {
  address.save();
  lastAddresses[address.view] = { parts: address.parts, options: address.options };
  const last = parts.length ? undefined : lastAddresses[view];
  Object.assign(address, { view, parts, options: new URLSearchParams() }, last);
  if (light.pinned) address.options.set("line", light.line); else address.options.delete("line");
  history.pushState(null, "", String(address));
  show();
}

function show() {
  if (!Object.hasOwn(VIEWS, address.view)) address.view = "levels";
  for (const tab of document.querySelectorAll("nav button"))
    tab.ariaCurrent = tab.value === address.view ? "page" : null;
  const main = document.querySelector("main"), tools = document.getElementById("tools");
  const focused = [...tools.querySelectorAll("select")].indexOf(document.activeElement);
  const saved = new URLSearchParams(address.options);
  main.replaceChildren();
  tools.replaceChildren();
  main.className = address.view;
  Object.assign(light, { panes: [], onPin: null, line: Number(saved.get("line")) || 0 });
  light.pin(light.line > 0);
  document.onkeydown = null;
  VIEWS[address.view][1](main, tools, address.parts);
  addDividers([...main.querySelectorAll(".pane")]);
  for (const pane of light.panes) {
    pane.follow(light.pinned);
    pane.restore(saved);
  }
  tools.querySelectorAll("select")[focused]?.focus();
  search.update();
}

/** Recorder.cpp has the format. */
async function unpack(base64) {
  const packed = atob(base64);
  const bytes = new Uint8Array(packed.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = packed.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const lines = (await new Response(stream).text()).split("\n"), head = JSON.parse(lines.shift());
  const take = length => new Proxy(lines.splice(0, length), {
    get: (parts, key) => (typeof parts[key] === "string" ? (parts[key] = JSON.parse(parts[key])) : parts[key]),
  });
  return { ...head, listings: take(head.listings), graphs: take(head.graphs), texts: lines };
}

function onKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (key === "f" && (ctrlKey || metaKey) || key === "/" && target !== search.box) {
    event.preventDefault();
    search.box.focus();
    search.box.select();
  } else if (key === "Escape") {
    light.pin(false);
  } else if (/^[1-9]$/.test(key) && !(ctrlKey || metaKey || altKey || isTypedInto(target))) {
    document.querySelectorAll("nav button")[key - 1]?.click();
  }
}

async function start() {
  record = await unpack(document.getElementById("record").textContent);
  for (const rival of record.rivals) if (rival.packed) rival.record = await unpack(rival.packed);
  document.getElementById("file").textContent = record.file;
  document.title = `${record.file} - sysyc explorer`;
  document.querySelector("nav").append(...Object.entries(VIEWS).map(([view, [title]], i) =>
    make("button", { value: view, title: `Key ${i + 1}`, onclick: () => visit(view) }, title)));
  search.attach(document.getElementById("search"), document.getElementById("matches"));

  for (const type of ["mousemove", "click"]) document.addEventListener(type, event => light.onPointer(event));
  document.addEventListener("keydown", onKey);
  document.addEventListener("copy", event => light.panes.forEach(pane => pane.copy?.(event)));
  window.onhashchange = () => {
    clearTimeout(address.timer);
    address.read();
    show();
  };
  window.onhashchange();
}

const started = start();
