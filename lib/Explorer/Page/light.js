// light.js - The line of the source that is lit, and the panes that follow it.

/** Whether `row` comes from `line`, or was inlined by a call on it. */
const isFrom = (row, line) => line > 0 && (row.line === line || Boolean(row.calls?.includes(line)));

const light = {
  line: 0,
  pinned: false,
  panes: [],
  /** What the view does when a line is pinned or freed. */
  onPin: null,

  /** `origin` is the element pointed at, whose pane must not move. */
  moveTo(line, origin) {
    this.line = line;
    for (const element of document.querySelectorAll("[data-line]"))
      element.classList.toggle("lit", isFrom(element.row, line));
    for (const pane of this.panes) pane.follow(!pane.element.contains(origin));
  },

  /** Pins `line`, or frees it if it is pinned. */
  toggle(line, origin) {
    const pins = !this.pinned || line !== this.line;
    if (line !== this.line) this.moveTo(line, origin);
    this.pin(pins);
  },

  onPointer({ type, target, shiftKey }) {
    const line = Number(target.closest?.("[data-line]")?.dataset.line);
    if (!line || shiftKey) return;
    if (type === "click") this.toggle(line, target);
    else if (line !== this.line && !this.pinned) this.moveTo(line, target);
  },

  pin(pinned) {
    this.pinned = pinned;
    document.body.classList.toggle("pinned", pinned);
    address.set("line", pinned && this.line);
    this.onPin?.();
  },
};
