import { make } from "./common.js";

const chip = (text = "", key = false) => make("span", { className: key ? "chip key" : "chip" }, text);
const group = (chips, label, key) => make("div", { className: key ? "group key" : "group" }, make("div", { className: "chips" }, ...chips), label);
const picture = (label, ...groups) => [make("div", { className: "groups", role: "img", ariaLabel: label }, ...groups), make("p", { className: "quiet" }, label)];

function terms({ terms, answer }) {
  const groups = terms.map((term, i) => group(Array.from({ length: term }, () => chip()), term, i === 0)).reverse();
  return picture(`${answer.misere ? "With the last chip set aside, the" : "The"} heap falls into groups of ${terms.toReversed().join(", ")}. Whoever can take the smallest group, in orange, wins.`, ...groups);
}

function periods({ heaps, losing, period, preperiod = 0 }) {
  const size = Number(heaps[0].size), length = Number(period ?? size + 1), groups = [];
  for (let start = 0, end = Number(preperiod) || length; start <= size; start = end, end += length) {
    const sizes = Array.from({ length: Math.min(end, size + 1) - start }, (_, i) => String(start + i));
    groups.push(group(sizes.map((n) => chip(n, losing.includes(n))), ""));
  }
  return picture(`${period ? `Each box${preperiod > 0 ? " after the first" : ""} is one period of ${period}. ` : ""}Leave a heap of an orange size: ${losing.join(", ")}.`, ...groups);
}

function columns({ heaps, answer }) {
  const sizes = heaps.map((heap) => BigInt(heap.size));
  const width = Math.max(...sizes.map((size) => size.toString(2).length));
  const digits = (size) => [...size.toString(2).padStart(width, "0")];
  const sum = digits(sizes.reduce((a, b) => a ^ b));
  const row = (name, cells) => make("tr", {}, make("th", { scope: "row" }, name), ...cells.map((cell, i) => make("td", { className: sum[i] === "1" ? "key" : "" }, cell)));
  // In misère play the columns decide only while a heap is above 1.
  if (width > 16 || (answer.misere && width === 1)) return [];
  return [make("div", { className: "columns" }, make("table", { ariaLabel: "The heaps in binary" }, ...sizes.map((size) => row(String(size), digits(size))), row("XOR", sum))),
    make("p", { className: "quiet" }, "Shaded columns have an odd number of ones.")];
}

// Draws a ring. Choosing a pile calls play with the piles in order from there.
export function ring({ heaps, answer }, play) {
  const sizes = heaps.map((heap) => heap.size), round = heaps.length <= 14;
  const piles = answer.starts.map(({ winner }, i) => {
    const pile = make("button", { className: winner, ariaLabel: `Start at pile ${i + 1}, of ${sizes[i]}: the ${winner} player wins`, onclick: play([...sizes.slice(i), ...sizes.slice(0, i)]) },
      sizes[i], make("small", {}, ` ${winner}`));
    const angle = (2 * Math.PI * i) / heaps.length;
    Object.assign(pile.style, { left: `${50 + 38 * Math.sin(angle)}%`, top: `${50 - 38 * Math.cos(angle)}%` });
    return pile;
  });
  return make("div", { className: round ? "ring" : "row" }, ...piles);
}

export function explain(board) {
  const { answer } = board;
  const steps = make("pre", {}, (answer.explanation ?? []).join("\n"));
  if (answer.starts) return [make("h2", {}, "Who wins from each start"), steps];
  const drawn = board.terms ? terms(board) : board.losing ? periods(board) : board.heaps.length && board.heaps.every((heap) => heap.game === "nim") ? columns(board) : [];
  return [make("h2", {}, `The player to move ${answer.winner === "first" ? "wins" : "loses"} (${answer.basis})`), make("p", {}, answer.reason), ...drawn,
    make("details", { open: !drawn.length }, make("summary", {}, "The reasoning"), steps)];
}
