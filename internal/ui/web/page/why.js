import { make } from "./common.js";

const mostBinaryDigits = 16;
const mostPilesInCircle = 14;
const ringRadius = 38; // in percent of the ring's box; style.css draws the circle to match

// A key chip or group is the one that matters, and is orange.
const chip = (text = "", key = false) => make("span", { className: key ? "chip key" : "chip" }, text);

function group(chips, label, key) {
  const contents = make("div", { className: "chips" }, ...chips);
  return make("div", { className: key ? "group key" : "group" }, contents, label);
}

function picture(caption, groups) {
  return [
    make("div", { className: "groups", role: "img", ariaLabel: caption }, ...groups),
    make("p", { className: "quiet" }, caption),
  ];
}

// Draws a heap as the sum of its terms, which the board lists smallest first.
function drawTerms({ terms, answer }) {
  const groups = terms.map((term, i) => {
    const chips = Array.from({ length: term }, () => chip());
    return group(chips, term, i === 0);
  });
  const opening = answer.misere ? "With the last chip set aside, the" : "The";
  const sum = `${opening} heap falls into groups of ${terms.toReversed().join(", ")}.`;
  return picture(`${sum} Whoever can take the smallest group, in orange, wins.`, groups.toReversed());
}

// Draws the sizes up to the heap's, with a box for the preperiod and one for each period.
function drawPeriods({ heaps, losing, period, preperiod = 0 }) {
  const count = Number(heaps[0].size) + 1;
  const boxLength = Number(period ?? count);
  const groups = [];
  let start = 0;
  let end = Number(preperiod) || boxLength;
  while (start < count) {
    const sizes = Array.from({ length: Math.min(end, count) - start }, (_, i) => String(start + i));
    const chips = sizes.map((size) => chip(size, losing.includes(size)));
    groups.push(group(chips, ""));
    start = end;
    end += boxLength;
  }
  const boxes = preperiod > 0 ? "Each box after the first" : "Each box";
  const aboutBoxes = period ? `${boxes} is one period of ${period}. ` : "";
  return picture(`${aboutBoxes}Leave a heap of an orange size: ${losing.join(", ")}.`, groups);
}

// Draws the heaps of nim in binary, over their XOR.
function drawColumns({ heaps }) {
  const sizes = heaps.map((heap) => BigInt(heap.size));
  const width = Math.max(...sizes.map((size) => size.toString(2).length));
  if (width > mostBinaryDigits) return [];

  const digitsOf = (size) => [...size.toString(2).padStart(width, "0")];
  const sumDigits = digitsOf(sizes.reduce((a, b) => a ^ b));
  const cell = (digit, column) => make("td", { className: sumDigits[column] === "1" ? "key" : "" }, digit);
  const row = (name, digits) => make("tr", {}, make("th", { scope: "row" }, name), ...digits.map(cell));
  const heapRows = sizes.map((size) => row(String(size), digitsOf(size)));
  const table = make("table", { ariaLabel: "The heaps in binary" }, ...heapRows, row("XOR", sumDigits));
  return [
    make("div", { className: "columns" }, table),
    make("p", { className: "quiet" }, "Shaded columns have an odd number of ones."),
  ];
}

// Returns the elements of the picture that suits a board, or none.
function drawReason(board) {
  if (board.terms) return drawTerms(board);
  if (board.losing) return drawPeriods(board);
  return board.columns ? drawColumns(board) : [];
}

// Draws a ring. playFrom makes the handler of a pile, given the piles in order from there.
export function ring({ heaps, answer }, playFrom) {
  const sizes = heaps.map((heap) => heap.size);
  const piles = answer.starts.map(({ winner }, i) => {
    const ariaLabel = `Start at pile ${i + 1}, of ${sizes[i]}: the ${winner} player wins`;
    const onclick = playFrom([...sizes.slice(i), ...sizes.slice(0, i)]);
    const pile = make("button", { className: winner, ariaLabel, onclick }, sizes[i], make("small", {}, ` ${winner}`));
    const angle = (2 * Math.PI * i) / heaps.length; // clockwise from the top
    pile.style.left = `${50 + ringRadius * Math.sin(angle)}%`;
    pile.style.top = `${50 - ringRadius * Math.cos(angle)}%`;
    return pile;
  });
  return make("div", { className: heaps.length <= mostPilesInCircle ? "ring" : "row" }, ...piles);
}

// Returns the elements of the "Why?" card. The reasoning starts folded if there is a picture.
export function explain(board) {
  const { answer } = board;
  const steps = make("pre", {}, (answer.explanation ?? []).join("\n"));
  if (answer.starts) return [make("h2", {}, "Who wins from each start"), steps];
  const fate = { first: "wins", second: "loses", draw: "draws" }[answer.winner];
  const drawn = drawReason(board);
  return [
    make("h2", {}, `The player to move ${fate} (${answer.basis})`),
    make("p", {}, answer.reason),
    ...drawn,
    make("details", { open: !drawn.length }, make("summary", {}, "The reasoning"), steps),
  ];
}
