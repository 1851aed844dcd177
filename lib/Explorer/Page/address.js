// address.js - The whole view, in the page's address.
//
//   #passes/12?line=7&whole=1&at.changes=120
//
// After the view come its parts, the pinned line, its options, and the first
// row that each pane shows. Only a new view or function is a step in history.

const address = {
  view: "",
  parts: [],
  options: new URLSearchParams(),

  read() {
    const [path, query] = location.hash.slice(1).split("?");
    [this.view, ...this.parts] = path.split("/");
    this.options = new URLSearchParams(query);
  },

  toString() {
    const query = String(this.options);
    return `#${[this.view, ...this.parts].join("/")}${query && `?${query}`}`;
  },

  /** Browsers limit how often this may happen, so a scroll waits for its end. */
  save(delay = 0) {
    clearTimeout(this.timer);
    const write = () => location.hash !== String(this) && history.replaceState(null, "", String(this));
    if (delay) this.timer = setTimeout(write, delay); else write();
  },

  setParts(...parts) {
    this.parts = parts;
    this.save();
  },

  /** A value that is false, empty or 0 is left out. */
  set(name, value, delay = 0) {
    if (value) this.options.set(name, value === true ? 1 : value); else this.options.delete(name);
    this.save(delay);
  },

  get(name) {
    return this.options.get(name);
  },
};

/** A checkbox whose state is the option `name`. */
function makeOption(label, name, onChange) {
  return makeCheckbox(label, Boolean(address.get(name)), checked => {
    address.set(name, checked);
    onChange();
  });
}
