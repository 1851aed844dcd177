// search.js - Finds text and functions in all rows, drawn or not.

const search = {
  text: "",

  attach(box, status) {
    Object.assign(this, { box, status });
    box.oninput = () => {
      this.update();
      this.move(0);
    };
    box.onkeydown = ({ key, shiftKey }) => {
      if (key === "Enter") this.move(shiftKey ? -1 : 1);
      if (key === "Escape") this.matches[this.current]?.[0].focus();
    };
  },

  finds(row) {
    return this.text !== "" && row.text.toLowerCase().includes(this.text);
  },

  /** `matches` are [pane, index] pairs, from left to right. */
  update() {
    const changed = this.text !== this.box.value.toLowerCase();
    this.text = this.box.value.toLowerCase();
    const panes = light.panes.filter(pane => !pane.element.hidden)
      .sort((a, b) => a.element.offsetLeft - b.element.offsetLeft);
    if (changed) for (const pane of panes) pane.refresh();
    this.matches = this.text ? panes.flatMap(pane => pane.find().map(index => [pane, index])) : [];
    this.current = 0;
    this.status.textContent = this.text ? count(this.matches.length, "match", "matches") : "";
  },

  move(direction) {
    const { length } = this.matches;
    if (!length) return;
    this.current = (this.current + direction + length) % length;
    const [pane, index] = this.matches[this.current];
    pane.goTo(index);
    this.status.textContent = `${this.current + 1} of ${length}`;
  },
};

/** Scrolls every pane to a function, or to its inlined code if it is gone. */
function makeFunctionMenu() {
  const { functions } = record.outline;
  return makeMenu("Function", [["", "…"], ...functions.map(({ name }, i) => [i, name])], "", chosen => {
    if (chosen === "") return;
    const { name, first, last } = functions[chosen];
    const opens = ({ text }) => text.includes(`func @${name}(`) || text.includes(`func @${name} `) ||
      text === `${name}:` || text === `${name}.sy:`;
    for (const pane of light.panes) {
      const own = pane.rows.findIndex(opens);
      const index = own >= 0 ? own : pane.rows.findIndex(({ line }) => line >= first && line <= last);
      if (index >= 0) pane.scrollTo(index, 0);
    }
  });
}
