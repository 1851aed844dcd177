// diff.js - What a pass did to a listing.
//
// A pass renumbers every value and block after its first change, so a textual
// diff marks nearly everything. Here rows are matched without those names, and
// with their source lines instead, so an inlined copy is new code. Then the
// names are followed from the rows that define them, to find the operands that
// really changed.

const NAME = /%[\w.-]+|\^\w+/g;

const diffKey = ({ text, line, calls = [] }) =>
  `${[line, ...calls]} ${text.replace(/ {2}\/\/ .*/, "").trim().replace(NAME, "%")}`;

/** The most cells that the exact algorithm may fill for one stretch of rows. */
const MAX_TABLE = 4e6;

/** The pairs of indices of a longest common subsequence. */
function matchExactly(a, b) {
  const width = b.length + 1, best = new Uint16Array((a.length + 1) * width);
  for (let i = a.length - 1; i >= 0; i--)
    for (let j = b.length - 1; j >= 0; j--)
      best[i * width + j] = a[i] === b[j] ? best[(i + 1) * width + j + 1] + 1
        : Math.max(best[(i + 1) * width + j], best[i * width + j + 1]);
  const pairs = [];
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if (a[i] === b[j]) pairs.push([i++, j++]);
    else if (best[(i + 1) * width + j] >= best[i * width + j + 1]) i++;
    else j++;
  }
  return pairs;
}

/** Pairs the nth row of a key with its nth in `b`, and keeps the longest chain. */
function matchQuickly(a, b) {
  const places = new Map(), chains = [];
  for (let j = b.length - 1; j >= 0; j--) {
    if (!places.has(b[j])) places.set(b[j], []);
    places.get(b[j]).push(j);
  }
  a.forEach((key, i) => {
    const j = places.get(key)?.pop();
    if (j === undefined) return;
    let low = 0, high = chains.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (chains[middle].j < j) low = middle + 1; else high = middle;
    }
    chains[low] = { i, j, previous: chains[low - 1] };
  });
  const pairs = [];
  for (let link = chains.at(-1); link; link = link.previous) pairs.push([link.i, link.j]);
  return pairs.reverse();
}

function match(a, b) {
  const shorter = Math.min(a.length, b.length);
  let head = 0, tail = 0;
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [restA, restB] = [a, b].map(keys => keys.slice(head, keys.length - tail));
  const middle = (restA.length * restB.length <= MAX_TABLE ? matchExactly : matchQuickly)(restA, restB);
  return [
    ...Array.from({ length: head }, (_, i) => [i, i]),
    ...middle.map(([i, j]) => [head + i, head + j]),
    ...Array.from({ length: tail }, (_, i) => [a.length - tail + i, b.length - tail + i]),
  ];
}

/**
 * For each row, [{name, offset, definition: {row, index}}], where `row` defines the
 * operand as its `index`th name. Sibling regions reuse names, so that is the
 * nearest definition above, or else the first below.
 */
function findOperands(rows) {
  let defined = new Map();
  return rows.map(({ text }, row) => {
    if (/^ {2}\w+\.func /.test(text)) defined = new Map();
    const code = text.replace(/ {2}\/\/ .*/, ""), operands = [];
    [...code.matchAll(NAME)].forEach(({ 0: name, index: offset }, index) => {
      const defines = name[0] === "^" ? !code.slice(0, offset).trim()
        : /^(:\d+)? = |^: /.test(code.slice(offset + name.length));
      let definition = defined.get(name);
      if (!definition || (defines && "row" in definition)) defined.set(name, definition = {});
      if (defines) Object.assign(definition, { row, index });
      else operands.push({ name, offset, definition });
    });
    return operands;
  });
}

/** Maps old rows to new: the `pairs`, and then any other rows with the same key. */
function findMoves(a, b, pairs) {
  const moves = new Map(pairs), taken = new Set(moves.values());
  const free = Map.groupBy([...b.keys()].filter(j => !taken.has(j)).reverse(), j => b[j]);
  a.forEach((key, i) => {
    if (!moves.has(i) && free.get(key)?.length) moves.set(i, free.get(key).pop());
  });
  return moves;
}

/**
 * The rows of both listings in one. Those of the old alone are "removed", or
 * "left" for another place; those of the new alone are "added" or "moved".
 */
function diffRows(before, after) {
  const keys = [before, after].map(rows => rows.map(diffKey));
  const pairs = match(...keys), moves = findMoves(...keys, pairs), arrivals = new Set(moves.values());
  const [oldOperands, newOperands] = [before, after].map(findOperands);
  // A constant's name spells its value, whichever op defines it.
  const isSame = (old, now) => (old.name === now.name && /^%(c-?\d|true|false)/.test(now.name)) ||
    (moves.get(old.definition.row) === now.definition.row && old.definition.index === now.definition.index);
  const rows = [];
  let i = 0, j = 0;
  for (const [nextI, nextJ] of [...pairs, [before.length, after.length]]) {
    for (; i < nextI; i++) rows.push({ ...before[i], kind: moves.has(i) ? "left" : "removed", number: undefined });
    for (; j < nextJ; j++) rows.push({ ...after[j], kind: arrivals.has(j) ? "moved" : "added" });
    if (j === after.length) break;
    const changed = new Set(newOperands[j]
      .filter((operand, k) => !isSame(oldOperands[i][k], operand)).map(({ offset }) => offset));
    rows.push(changed.size ? { ...after[j], kind: "changed", changed } : after[j]);
    i++, j++;
  }
  return rows;
}
