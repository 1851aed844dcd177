// pane.js - Listings that draw only what is in view, and light up together.
//
// A row is {text, line, calls, kind, number}, where `line` is its line of the
// source, or 0, and `calls` are the lines of the calls that inlined it.
// Text reaches the document only as text nodes.

/** A row's height in pixels. page.css agrees. */
const ROW = 18;
/** Milliseconds after which a scroll has ended. */
const SCROLL_PAUSE = 150;

/** What sysyc recorded; see Recorder.cpp. main.js unpacks it. */
let record;

const rowsOf = (listing, owner = record) => listing.texts.map((index, i) =>
  ({ text: owner.texts[index], line: listing.lines[i], calls: listing.calls[i], number: i + 1 }));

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
  source: /(?<comment>\/\/.*|\/\*.*?(\*\/|$))|(?<string>"(\\.|[^"\\])*")|\b(?<op>if|else|while|for|break|continue|return)\b|\b(?<type>int|float|void|const|tensor)\b|(?<number>\b\d[\w.]*)|(?<symbol>\w+(?=\())|\w+/g,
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
  element.row = row;
  element.classList.toggle("found", search.finds(row));
  if ("cost" in row) {
    element.prepend(make("span.cost", { style: `--share: ${Math.sqrt(row.share) * 100}%` }, row.cost));
    element.append(make("span.comment", {}, row.note));
  }
  if (row.line) {
    element.dataset.line = row.line;
    // Steps of the golden angle keep the colours of nearby lines apart.
    element.style.setProperty("--hue", (row.line * 137.5) % 360);
    element.classList.toggle("lit", isFrom(row, light.line));
  }
  return element;
}

/** The rows from `anchor` to `cursor` are selected. */
class Pane {
  constructor(name, syntax, title = name) {
    this.syntax = syntax;
    this.rows = [];
    this.cursor = this.anchor = 0;
    this.title = make("span.title", {}, title);
    this.detail = make("span.detail");
    this.litCount = make("span.count");
    this.notice = make("div.notice");
    this.window = make("div.window");
    this.sheet = make("div.sheet", {}, this.window);
    this.scroller = make("div.scroller", {
      tabIndex: 0, role: "region", ariaLabel: title,
      onscroll: () => {
        this.draw();
        if (this.element.isConnected) address.set(`at.${name}`, Math.round(this.scroller.scrollTop / ROW), SCROLL_PAUSE);
      },
      onkeydown: event => this.onKey(event),
      onmousedown: event => this.onPress(event),
    }, this.sheet);
    const copy = make("button.copy", { title: "Copy all of this pane's text", onclick: () => {
      this.focus();
      this.select(0, this.rows.length - 1);
      document.execCommand("copy");
    } }, "Copy");
    this.marks = make("div.marks");
    this.body = make("div.body", {}, this.scroller, this.marks);
    this.element = make("section.pane", {},
      make("h2", {}, this.title, this.detail, this.litCount, copy), this.notice, this.body);
    this.element.dataset.pane = name;
    new ResizeObserver(() => this.draw()).observe(this.scroller);
    light.panes.push(this);
  }

  show(rows, notice = "") {
    this.rows = rows;
    this.range = null;
    this.cursor = this.anchor = Math.max(0, Math.min(this.cursor, rows.length - 1));
    this.notice.textContent = notice;
    this.sheet.style.height = `${(rows.length + 1) * ROW}px`;
    const most = measure => rows.reduce((max, row) => Math.max(max, measure(row)), 0);
    this.sheet.style.setProperty("--columns", most(row => row.text.length + ("cost" in row ? row.cost.length + row.note.length + 1 : 0)));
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
    this.first = first;
    this.markSelection();
    this.onDraw?.(first, end);
  }

  markSelection() {
    const [low, high] = [Math.min, Math.max].map(end => end(this.anchor, this.cursor));
    [...this.window.children].forEach(({ classList }, i) => {
      classList.toggle("cursor", this.first + i === this.cursor);
      classList.toggle("selected", low < high && this.first + i >= low && this.first + i <= high);
    });
  }

  select(anchor, cursor) {
    Object.assign(this, { anchor, cursor });
    this.markSelection();
  }

  /** Puts the cursor on a row, brings it into view, and lights its line. */
  goTo(index, extendsSelection = false) {
    this.select(extendsSelection ? this.anchor : index, index);
    if (!this.isInView(index)) this.scrollTo(index);
    const line = this.rows[index]?.line;
    if (line && !light.pinned) light.moveTo(line, this.element);
  }

  onPress(event) {
    const row = event.target.closest(".row");
    if (!row) return;
    const index = this.first + [...this.window.children].indexOf(row);
    this.select(event.shiftKey ? this.anchor : index, index);
    if (event.shiftKey) {
      event.preventDefault();
      this.focus();
    }
  }

  onKey(event) {
    const { key, shiftKey, ctrlKey, metaKey } = event, row = this.rows[this.cursor];
    if (!row) return;
    const page = Math.floor(this.scroller.clientHeight / ROW) - 2, all = this.rows.length;
    const distance = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -all, End: all }[key];
    // After a scroll, the cursor goes on from what is in view.
    const from = this.isInView(this.cursor) ? this.cursor : Math.ceil(this.scroller.scrollTop / ROW);
    if (distance) this.goTo(Math.max(0, Math.min(from + distance, all - 1)), shiftKey);
    else if (key === "a" && (ctrlKey || metaKey)) this.select(0, all - 1);
    else if (key === "Enter" && row.action) row.action();
    else if (key === "Enter" && row.line) light.toggle(row.line, this.element);
    else return;
    event.preventDefault();
  }

  /** Text that the mouse has selected within a few rows is left to the browser. */
  copy(event) {
    if (document.activeElement !== this.scroller || (this.anchor === this.cursor && String(getSelection()))) return;
    const [low, high] = [Math.min, Math.max].map(end => end(this.anchor, this.cursor));
    const rows = this.rows.slice(low, high + 1).flatMap(row => row.folded ?? row);
    event.clipboardData.setData("text/plain", rows.map(({ text }) => `${text}\n`).join(""));
    event.preventDefault();
  }

  focus() {
    this.scroller.focus();
  }

  /** Draws again, since the search has changed. */
  refresh() {
    this.range = null;
    this.draw();
  }

  find() {
    return [...this.rows.keys()].filter(i => this.rows[i].kind !== "fold" && search.finds(this.rows[i]));
  }

  restore(options) {
    const top = Number(options.get(`at.${this.element.dataset.pane}`));
    if (top) this.scrollTo(top, 0); else this.draw();
  }

  /** Marks the lit rows beside the scroll bar, and may scroll to them. */
  follow(mayScroll) {
    const lit = [];
    this.rows.forEach((row, i) => {
      if (isFrom(row, light.line) && row.kind !== "remark") lit.push(i);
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

  scrollTo(index, margin = this.scroller.clientHeight / 3) {
    this.scroller.scrollTop = index * ROW - margin;
    this.draw();
  }
}

function makeSourcePane() {
  const pane = new Pane("source", "source");
  pane.show(rowsOf(record.source), omissionOf(record.source));
  return pane;
}
