// pane.js - Listings that draw only what is in view, and light up together.
//
// A row is {text, line, kind, number}, where `line` is its line of the source,
// or 0. Text reaches the document only as text nodes.

/** A row's height in pixels. page.css agrees. */
const ROW = 18;

/** What sysyc recorded; see Explorer.cpp. main.js unpacks it. */
let record;

/** Makes an element: make("div.row.lit", {title}, ...children). */
function make(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes.filter(Boolean));
  element.append(...children);
  return element;
}

const count = (number, noun, plural = `${noun}s`) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;

const rowsOf = listing => listing.texts.map((index, i) =>
  ({ text: record.texts[index], line: listing.lines[i], number: i + 1 }));

/** Drops the dialects' names, the attributes and half of the indent. */
const abridge = row => ({
  ...row,
  text: row.text.replace(/^ +/, indent => indent.slice(indent.length / 2 + 1))
    .replace(/"(\\.|[^"\\])*"|(?<![@%.\w])!?(sysy|arith|llvm\.mlir|llvm|riscv)\.| (attributes )?\{[^{}]+\}| overflow<.*?>| {2}\/\/ .*/g,
      part => (part[0] === '"' ? part : "")),
});

const omissionOf = listing =>
  listing.omitted ? `Left out: the last ${count(listing.omitted, "line")}.` : "";

/** Each group's name is the class of what it matches. */
const SYNTAX = {
  source: /(?<comment>\/\/.*|\/\*.*?(\*\/|$))|(?<string>"(\\.|[^"\\])*")|\b(?<op>if|else|while|break|continue|return)\b|\b(?<type>int|float|void|const)\b|(?<number>\b\d[\w.]*)|(?<symbol>\w+(?=\())|\w+/g,
  ir: /(?<comment>\/\/.*)|(?<string>"(\\.|[^"\\])*")|(?<value>%[\w.#-]+)|(?<label>\^\w+)|(?<symbol>@[\w.$]+)|(?<type>![\w.]+|\b([if]\d+|int|float)\b)|(?<number>-?\b\d[\w.+-]*)|(?<op>(?<=^\s*|^\s*%\S+ = )[a-z][\w.]*)|[\w.]+/g,
  assembly: /(?<string>"(\\.|[^"\\])*")|(?<symbol>^(?!\.L)\S+:)|(?<label>\.L[\w.]+:?)|(?<comment>(?<=^\s)\.\w+)|(?<op>(?<=^\s)[\w.]+)|\b(?<value>f?[ast]\d+|sp|ra|zero)\b|(?<number>-?\b\d\w*)|[\w.]+/g,
};

function colorize({ text, changed }, syntax) {
  const code = make("span.code");
  let done = 0;
  for (const match of text.matchAll(SYNTAX[syntax])) {
    const kind = Object.keys(match.groups).find(name => match.groups[name]);
    if (!kind) continue;
    const mark = changed?.has(match.index) ? "new" : "";
    code.append(text.slice(done, match.index), make(`span.${kind}.${mark}`, {}, match[0]));
    done = match.index + match[0].length;
  }
  code.append(text.slice(done));
  return code;
}

function drawRow(row, syntax) {
  const isProse = row.kind === "remark" || row.kind === "fold";
  const element = make(`div.row.${row.kind ?? ""}`, { onclick: row.action },
    make("span.gutter", {}, row.number ?? ""),
    isProse ? make("span.code", {}, row.text) : colorize(row, syntax));
  if (row.line) {
    element.dataset.line = row.line;
    // Steps of the golden angle keep the colours of nearby lines apart.
    element.style.setProperty("--hue", (row.line * 137.5) % 360);
    element.classList.toggle("lit", row.line === light.line);
  }
  return element;
}

/** The line of the source that is lit, and the panes that follow it. */
const light = {
  line: 0,
  pinned: false,
  panes: [],

  /** `origin` is the element pointed at, whose pane must not move. */
  moveTo(line, origin) {
    this.line = line;
    for (const row of document.querySelectorAll("[data-line]"))
      row.classList.toggle("lit", Number(row.dataset.line) === line);
    for (const pane of this.panes) pane.follow(!pane.element.contains(origin));
  },

  onPointer({ type, target }) {
    const line = Number(target.closest("[data-line]")?.dataset.line);
    if (!line) return;
    if (type === "click") this.pin(!this.pinned || line !== this.line);
    if (line !== this.line && (type === "click" || !this.pinned)) this.moveTo(line, target);
  },

  pin(pinned) {
    this.pinned = pinned;
    document.body.classList.toggle("pinned", pinned);
  },
};

class Pane {
  constructor(name, syntax, title = name) {
    this.syntax = syntax;
    this.rows = [];
    this.title = make("span.title", {}, title);
    this.detail = make("span.detail");
    this.litCount = make("span.count");
    this.notice = make("div.notice");
    this.window = make("div.window");
    this.sheet = make("div.sheet", {}, this.window);
    this.scroller = make("div.scroller", { tabIndex: 0, onscroll: () => this.draw() }, this.sheet);
    this.marks = make("div.marks");
    this.body = make("div.body", {}, this.scroller, this.marks);
    this.element = make("section.pane", {},
      make("h2", {}, this.title, this.detail, this.litCount), this.notice, this.body);
    this.element.dataset.pane = name;
    new ResizeObserver(() => this.draw()).observe(this.scroller);
    light.panes.push(this);
  }

  show(rows, notice = "") {
    this.rows = rows;
    this.range = null;
    this.notice.textContent = notice;
    this.sheet.style.height = `${(rows.length + 1) * ROW}px`;
    const most = measure => rows.reduce((max, row) => Math.max(max, measure(row)), 0);
    this.sheet.style.setProperty("--columns", most(row => row.text.length));
    this.sheet.style.setProperty("--digits", String(most(row => row.number ?? 0)).length);
    this.draw();
    this.follow(false);
  }

  /** Draws in strides, so that most scrolling leaves the rows in place. */
  draw() {
    const STRIDE = 16;
    const stride = pixels => Math.floor(pixels / ROW / STRIDE) * STRIDE;
    const { scrollTop, clientHeight } = this.scroller;
    const first = Math.max(0, stride(scrollTop) - STRIDE);
    const end = stride(scrollTop + clientHeight) + 2 * STRIDE;
    if (this.range === `${first}-${end}`) return;
    this.range = `${first}-${end}`;
    this.window.style.top = `${first * ROW}px`;
    this.window.replaceChildren(...this.rows.slice(first, end).map(row => drawRow(row, this.syntax)));
    this.onDraw?.(first, end);
  }

  /** Marks the lit rows beside the scroll bar, and may scroll to them. */
  follow(mayScroll) {
    const lit = [];
    this.rows.forEach((row, i) => {
      if (light.line && row.line === light.line && row.kind !== "remark") lit.push(i);
    });
    if (this.syntax !== "source") this.litCount.textContent = lit.length ? count(lit.length, "line") : "";
    const scrolls = this.rows.length * ROW > this.scroller.clientHeight;
    const marks = new Set(scrolls ? lit.map(i => Math.round((i / this.rows.length) * 400) / 4) : []);
    this.marks.replaceChildren(...[...marks].map(top => make("i", { style: `top: ${top}%` })));
    if (mayScroll) this.reveal(lit);
  }

  /** Scrolls to where `indices` are densest, unless nearly as many are in view. */
  reveal(indices) {
    const reach = (this.scroller.clientHeight / ROW) * 0.6;
    let best = 0, most = 0;
    for (let first = 0, end = 0; first < indices.length; first++) {
      while (indices[end] <= indices[first] + reach) end++;
      if (end - first > most) [best, most] = [indices[first], end - first];
    }
    if (indices.filter(i => this.isInView(i)).length < most * 0.8) this.scrollTo(best);
  }

  isInView(index) {
    const offset = index * ROW - this.scroller.scrollTop;
    return offset >= 0 && offset + 2 * ROW <= this.scroller.clientHeight;
  }

  scrollTo(index) {
    this.scroller.scrollTop = index * ROW - this.scroller.clientHeight / 3;
    this.draw();
  }
}

/** Lets the reader drag the right edge of every pane but the last. */
function addDividers(panes) {
  for (const element of panes.slice(0, -1)) {
    const divider = make("div.divider", {
      onpointerdown: ({ pointerId }) => divider.setPointerCapture(pointerId),
      onpointermove: ({ pointerId, clientX }) => {
        if (!divider.hasPointerCapture(pointerId)) return;
        element.style.flex = `0 0 ${clientX - element.getBoundingClientRect().left}px`;
      },
    });
    element.append(divider);
  }
}

function makeSourcePane() {
  const pane = new Pane("source", "source");
  pane.show(rowsOf(record.source), omissionOf(record.source));
  return pane;
}

function makeCheckbox(label, checked, onChange) {
  const box = make("input", { type: "checkbox", checked, onchange: () => onChange(box.checked) });
  return make("label", {}, box, label);
}

/** `options` are [value, text] pairs. */
function makeMenu(label, options, value, onChange) {
  const menu = make("select", { onchange: () => onChange(menu.value) },
    ...options.map(([value, text]) => new Option(text, value)));
  menu.value = value;
  return make("label", {}, label, menu);
}

const makeLegend = (...entries) => make("span.legend", {},
  ...entries.map(([kind, text]) => make("span", {}, make(`i.${kind}`), text)));
