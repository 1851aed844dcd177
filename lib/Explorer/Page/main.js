// main.js - Unpacks the record, and shows the view that the address names.

const VIEWS = {
  levels: ["Levels", showLevels],
  passes: ["Passes", showPasses],
  graphs: ["Control flow", showGraphs],
  registers: ["Registers", showRegisters],
};

/** Where each view was left, for its tab to return to. */
const lastAddresses = {};

function saveAddress(view, ...parts) {
  lastAddresses[view] = parts;
  history.replaceState(null, "", `#${[view, ...parts].join("/")}`);
}

function visit(name, ...parts) {
  const view = Object.hasOwn(VIEWS, name) ? name : "levels";
  saveAddress(view, ...parts);
  document.querySelector("nav").replaceChildren(...Object.entries(VIEWS).map(([key, [title]]) =>
    make(`button.${key === view ? "current" : ""}`,
      { onclick: () => visit(key, ...lastAddresses[key] ?? []) }, title)));
  const main = document.querySelector("main"), tools = document.getElementById("tools");
  main.replaceChildren();
  tools.replaceChildren();
  main.className = view;
  light.panes = [];
  document.onkeydown = null;
  VIEWS[view][1](main, tools, parts);
  addDividers([...main.querySelectorAll(".pane")]);
  for (const pane of light.panes) {
    pane.draw?.();
    pane.follow(light.pinned);
  }
}

async function start() {
  const packed = atob(document.getElementById("record").textContent);
  const bytes = new Uint8Array(packed.length).map((_, i) => packed.charCodeAt(i));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  record = await new Response(text).json();
  document.getElementById("file").textContent = record.file;
  document.title = `${record.file} - sysyc explorer`;

  for (const type of ["mousemove", "click"]) document.addEventListener(type, event => light.onPointer(event));
  document.addEventListener("keydown", ({ key }) => key === "Escape" && light.pin(false));
  window.onhashchange = () => visit(...location.hash.slice(1).split("/"));
  window.onhashchange();
}

const started = start();
