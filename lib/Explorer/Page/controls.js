// controls.js - Elements, and the small controls that the views share.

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

/** Whether `element` has its own use for letters and arrows. */
const isTypedInto = element => element.matches?.("select, input[type=search]");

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

/** A column of buttons that is one stop for Tab. The up and down arrows move in it. */
function makeColumn(label) {
  const column = make("aside.steps", { ariaLabel: label, tabIndex: -1 });
  column.onkeydown = event => {
    const buttons = [...column.querySelectorAll(".step")];
    const next = buttons[buttons.indexOf(event.target) + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN)];
    if (!next) return;
    event.preventDefault();
    next.click();
  };
  return column;
}

function markCurrent(button) {
  const column = button.parentElement, previous = column.querySelector(".current");
  for (const other of column.querySelectorAll(".step")) {
    other.classList.toggle("current", other === button);
    other.tabIndex = other === button ? 0 : -1;
  }
  if (column.contains(document.activeElement)) button.focus({ preventScroll: true });
  button.scrollIntoView({ block: previous ? "nearest" : "center" });
}

/** `choices` are {text, note, choose}. */
function makeChoices(label, choices) {
  const column = makeColumn(label);
  column.append(...choices.map(({ text, note, choose }, i) => make("button.step", {
    tabIndex: i ? -1 : 0,
    onclick: ({ currentTarget }) => {
      markCurrent(currentTarget);
      choose();
    },
  }, make("span", {}, text), make("b.gray", {}, note))));
  return column;
}

/** Lets the reader move the right edge of every pane but the last. */
function addDividers(panes) {
  const KEY_PIXELS = 40;
  for (const element of panes.slice(0, -1)) {
    const resize = width => { element.style.flex = `0 0 ${width}px`; };
    const divider = make("div.divider", {
      tabIndex: 0, role: "separator", ariaLabel: `Width of ${element.dataset.pane}`,
      onpointerdown: ({ pointerId }) => divider.setPointerCapture(pointerId),
      onpointermove: ({ pointerId, clientX }) => {
        if (divider.hasPointerCapture(pointerId)) resize(clientX - element.getBoundingClientRect().left);
      },
      onkeydown: event => {
        const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!direction || event.altKey) return;
        event.stopPropagation();
        event.preventDefault();
        resize(element.offsetWidth + direction * KEY_PIXELS);
      },
    });
    element.append(divider);
  }
}
