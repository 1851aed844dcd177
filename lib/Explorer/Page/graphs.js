// graphs.js - A function's control-flow graph, where Graphviz laid it out.

const POINTS_PER_INCH = 72, GRAPH_MARGIN = 24;
/** Below this scale, a block's text is hard to read. */
const LEGIBLE = 0.9;
/** The height of a row in a block. page.css and Graphs.cpp agree. */
const BLOCK_ROW = 15;

function makeSVG(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** Reads Graphviz's plain format, whose unit is the inch and whose y goes up. */
function parseLayout(text) {
  const lines = text.trim().split("\n").map(line => line.split(" "));
  const scale = inches => inches * POINTS_PER_INCH;
  const [width, height] = lines[0].slice(2).map(scale);
  const nodes = lines.filter(([kind]) => kind === "node").map(([, block, ...box]) => {
    const [x, y, w, h] = box.map(scale);
    return { block, left: x - w / 2, top: height - y - h / 2, width: w, height: h };
  });
  const edges = lines.filter(([kind]) => kind === "edge").map(([, tail, head, size, ...rest]) => {
    const points = Array.from({ length: size }, (_, i) => [scale(rest[2 * i]), height - scale(rest[2 * i + 1])]);
    const [style, color] = rest.slice(2 * size), back = style === "dashed";
    return { ends: [tail, head], points: back ? points.reverse() : points, back, color };
  });
  return { width, height, nodes, edges };
}

const pathOf = ([start, ...rest]) => `M${start}C${rest.join(" ")}`;

/** The whole graph in small. Its last child is to frame the part in view. */
function drawOverview({ width, height, nodes, edges }) {
  const WIDTH = 170, HEIGHT = 260, scale = Math.min(WIDTH / width, HEIGHT / height);
  return makeSVG("svg",
    { class: "overview", viewBox: `0 0 ${width} ${height}`, width: width * scale, height: height * scale },
    ...edges.map(({ points }) => makeSVG("path", { d: pathOf(points) })),
    ...nodes.map(({ left, top, width, height }) => makeSVG("rect", { x: left, y: top, width, height })),
    makeSVG("rect", { class: "view" }));
}

/** The rows that do not fit in `box` are folded, until a click opens them. */
function drawBlock(rows, box) {
  const node = make("div.node", { tabIndex: 0 }), room = Math.floor(box.height / BLOCK_ROW);
  for (const [side, pixels] of Object.entries(box)) node.style[side] = `${pixels}px`;
  const draw = open => {
    const fold = text => ({ kind: "fold", text, action: () => draw(!open) });
    const shown = rows.length <= room ? rows : open ? rows.toSpliced(room - 3, 0, fold("⋯ close"))
      : [...rows.slice(0, room - 3), fold(`⋯ ${count(rows.length - room + 1, "more op")}`), ...rows.slice(-2)];
    node.classList.toggle("open", open);
    node.replaceChildren(...shown.map(row => Object.assign(drawRow(row, "ir"), { title: row.text })));
  };
  draw(false);
  return Object.assign(node, {
    rows, draw, onkeydown: ({ key }) => key === "Enter" && draw(!node.classList.contains("open")),
  });
}

function drawGraph(graph, { width, height, nodes, edges }) {
  const arrows = ["green", "red", "gray"].map(color => makeSVG("marker", {
    id: `arrow-${color}`, class: color, viewBox: "0 0 10 10", refX: 9, refY: 5,
    markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto",
  }, makeSVG("path", { d: "M0 1L10 5L0 9z" })));
  const paths = edges.map(({ points, back, color }) => makeSVG("path", {
    class: `edge ${color} ${back ? "back" : ""}`,
    d: pathOf(points), "marker-end": `url(#arrow-${color})`,
  }));
  const MOST_CASES = 4;
  const labels = edges.flatMap(({ ends, points, back }) => {
    const cases = graph.labels[(back ? ends.toReversed() : ends).join(" ")], [x, y] = points.at(-1);
    const text = cases?.slice(0, MOST_CASES).join(", ") + (cases?.length > MOST_CASES ? ", …" : "");
    return cases ? [makeSVG("text", { class: "case", x: x + 8, y: y - 10 }, text)] : [];
  });
  const boxes = nodes.map(({ block, ...box }) => {
    const stress = on => edges.forEach(({ ends }, i) =>
      paths[i].classList.toggle("near", on && ends.includes(block)));
    const node = drawBlock(rowsOf(graph.blocks[block]), box);
    Object.assign(node, { onmouseenter: () => stress(true), onmouseleave: () => stress(false) });
    return node;
  });
  return [makeSVG("svg", { width, height }, ...arrows, ...paths, ...labels), ...boxes];
}

/** A drawing that can be dragged, scrolled and zoomed. */
class GraphPane {
  constructor() {
    this.title = make("span.title");
    this.detail = make("span.detail");
    this.notice = make("div.notice");
    this.drawing = make("div.drawing");
    this.canvas = make("div.canvas", {
      tabIndex: 0, role: "region", ariaLabel: "Graph", onkeydown: event => this.onKey(event),
    }, this.drawing);
    this.canvas.addEventListener("focusin", ({ target }) => {
      this.canvas.scrollTo(0, 0);
      if (!target.matches(".node:focus-visible")) return;
      this.bringIntoView([target]);
      const line = target.rows.find(row => row.line)?.line;
      if (line && !light.pinned) light.moveTo(line, target);
    });
    this.element = make("section.pane", {}, make("h2", {}, this.title, this.detail), this.notice, this.canvas);
    this.element.dataset.pane = "graph";
    this.size = { width: 1, height: 1 };
    Object.assign(this, { x: 0, y: 0, scale: 1 });
    this.canvas.onpointermove = ({ buttons, movementX, movementY }) => {
      if (buttons) this.place(this.x + movementX, this.y + movementY);
    };
    this.canvas.onwheel = event => {
      event.preventDefault();
      const { left, top } = this.canvas.getBoundingClientRect();
      if (event.ctrlKey || event.metaKey)
        this.zoom(Math.exp(-event.deltaY / 300), event.clientX - left, event.clientY - top);
      else
        this.place(this.x - event.deltaX, this.y - event.deltaY);
    };
    light.panes.push(this);
  }

  place(x, y, scale = this.scale) {
    Object.assign(this, { x, y, scale });
    this.drawing.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
    address.set("at.graph", `${Math.round(x)}_${Math.round(y)}_${scale.toFixed(2)}`, SCROLL_PAUSE);
    const { clientWidth, clientHeight } = this.canvas;
    const view = { x: -x, y: -y, width: clientWidth, height: clientHeight };
    for (const [name, pixels] of Object.entries(view)) this.overview?.lastChild.setAttribute(name, pixels / scale);
    this.overview?.toggleAttribute("hidden", x >= 0 && y >= 0 &&
      x + this.size.width * scale <= clientWidth && y + this.size.height * scale <= clientHeight);
  }

  restore(options) {
    const numbers = options.get("at.graph")?.split("_").map(Number);
    if (numbers?.length === 3 && numbers.every(Number.isFinite) && numbers[2] > 0) this.place(...numbers);
  }

  onKey(event) {
    const STEP = 80, { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const move = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[key];
    const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[key];
    if (ctrlKey || metaKey || altKey || (move && shiftKey)) return;
    if (move) this.place(this.x + move[0] * STEP, this.y + move[1] * STEP);
    else if (factor) this.zoom(factor);
    else if (key === "0") this.fit();
    else return;
    event.stopPropagation();
    event.preventDefault();
  }

  /** Centres the part of the graph that the pointer is pressed on in the overview. */
  steer(event) {
    event.stopPropagation();
    if (!event.buttons) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.overview.getScreenCTM().inverse());
    this.place(this.canvas.clientWidth / 2 - x * this.scale, this.canvas.clientHeight / 2 - y * this.scale);
  }

  /** The point (x, y) of the canvas stays where it is. */
  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    this.place(x - (x - this.x) * factor, y - (y - this.y) * factor, this.scale * factor);
  }

  /** Shows all of the graph. To keep it `legible`, the bottom and then the sides may go. */
  fit(legible = false) {
    const { clientWidth, clientHeight } = this.canvas, { width, height } = this.size;
    const across = (clientWidth - 2 * GRAPH_MARGIN) / width, down = (clientHeight - 2 * GRAPH_MARGIN) / height;
    const scale = legible ? Math.max(LEGIBLE, Math.min(1.15, across, down)) : Math.min(1.15, across, down);
    const entry = this.drawing.querySelector(".node");
    const middle = entry && width * scale > clientWidth ? entry.offsetLeft + entry.offsetWidth / 2 : width / 2;
    this.place(clientWidth / 2 - middle * scale, GRAPH_MARGIN, scale);
  }

  /** The first graph is fitted. Later ones keep the reader's zoom, and place if it is still on them. */
  show(graph, notice) {
    this.notice.textContent = notice;
    this.drawing.replaceChildren();
    this.overview?.remove();
    if (!graph?.layout) return;
    this.size = parseLayout(graph.layout);
    this.drawing.append(...drawGraph(graph, this.size));
    this.canvas.append(this.overview = drawOverview(this.size));
    this.overview.onpointerdown = this.overview.onpointermove = event => this.steer(event);
    const { clientWidth, clientHeight } = this.canvas, { width, height } = this.size;
    const within = (offset, room, size) => Math.max(offset, Math.min(GRAPH_MARGIN, room / 2 - size * this.scale));
    if (this.isPlaced) this.place(within(this.x, clientWidth, width), within(this.y, clientHeight, height));
    else this.fit(true);
    this.isPlaced = true;
  }

  get nodes() {
    return [...this.drawing.querySelectorAll(".node")];
  }

  refresh() {
    for (const node of this.nodes) node.draw(false);
  }

  find() {
    return this.nodes.flatMap((node, i) => (node.rows.some(row => search.finds(row)) ? [i] : []));
  }

  goTo(index) {
    const node = this.nodes[index];
    if (!node.querySelector(".found")) node.draw(true);
    this.bringIntoView([node.querySelector(".found")]);
  }

  focus() {
    this.canvas.focus();
  }

  follow(mayScroll) {
    if (mayScroll) this.bringIntoView([...this.drawing.querySelectorAll(".lit")]);
  }

  bringIntoView(elements) {
    const view = this.canvas.getBoundingClientRect();
    const lit = elements.map(element => element.getBoundingClientRect());
    const isInView = ({ left, right, top, bottom }) =>
      right > view.left && left < view.right && top >= view.top && bottom <= view.bottom;
    if (lit.length && !lit.some(isInView))
      this.place(this.x + view.x + (view.width - lit[0].width) / 2 - lit[0].x,
        this.y + view.y + view.height / 3 - lit[0].y);
  }
}

function describeOmission(step, graph) {
  if (!step.functions) return LARGE_PROGRAM;
  if (!step.functions.length)
    return "This pass has no graph: on its level, control flow is in the nesting of the ops. See Passes.";
  if (!graph) return "The function is not in the program after this pass.";
  if (!graph.layout) return "The program has too many graphs to lay out, so this one is left out.";
  return graph.omitted ? `Left out: the last ${count(graph.omitted, "block")}.` : "";
}

/** #graphs/main/40 shows `main` after the 40th pass. */
function showGraphs(main, tools, [chosenName, chosenStep]) {
  const indices = [...record.steps.keys()];
  const names = [...new Set(record.steps.flatMap(({ functions = [] }) => functions.map(({ name }) => name)))];
  const name = names.includes(chosenName) ? chosenName : "main";
  const graphAt = i => record.graphs[record.steps[i]?.functions?.find(f => f.name === name)?.graph];

  const pane = new GraphPane(), source = makeSourcePane();
  const steps = new StepList(indices, i => graphAt(i) !== graphAt(previousListed(i)), index => {
    const step = record.steps[index], graph = graphAt(index);
    address.setParts(name, index);
    pane.title.textContent = name;
    pane.detail.textContent = `after ${step.name}` +
      (graph ? `: ${count(graph.blocks.length + graph.omitted, "block")}` : "");
    pane.show(graph, describeOmission(step, graph));
    showRemarks(source, step);
  });
  main.append(steps.element, pane.element, source.element);
  tools.append(
    makeLegend(["green", "true"], ["red", "false"], ["back", "back edge"]),
    makeMenu("Function", names.map(name => [name, name]), name, name => visit("graphs", name, steps.current)),
    make("span.buttons", {},
      make("button", { title: "Zoom out", onclick: () => pane.zoom(0.8) }, "−"),
      make("button", { onclick: () => pane.fit() }, "Fit"),
      make("button", { title: "Zoom in", onclick: () => pane.zoom(1.25) }, "+")),
    steps.makeButtons());
  const optimised = indices.findLast(i => record.steps[i].level === "llvm") ?? indices[0];
  steps.choose(indices.includes(Number(chosenStep)) ? Number(chosenStep) : optimised);
}
