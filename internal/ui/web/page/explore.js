import { $, action, ask, make, remember, showView } from "./common.js";

const mostValues = 200000;

// Plots values against heaps, or for a table its losing pairs, and returns them in words.
function plot(canvas, result) {
  const from = Number(result.from), last = Number(result.to), isTable = Array.isArray(result.values[0]);
  const points = isTable
    ? result.values.flatMap((row, a) => row.flatMap((value, b) => (value === "0" ? [[from + a, from + b]] : [])))
    : result.values.map((value, i) => [from + i, Number(value)]);
  const low = isTable ? from : 0, high = isTable ? last : points.reduce((most, [, y]) => Math.max(most, y), 1);
  const width = canvas.clientWidth, height = canvas.clientHeight, pen = canvas.getContext("2d"), left = 20 + 9 * String(high).length;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  pen.scale(devicePixelRatio, devicePixelRatio);
  const across = (x) => left + 8 + ((x - from) / (last - from || 1)) * (width - left - 40);
  const up = (y) => height - 36 - ((y - low) / (high - low || 1)) * (height - 50);
  const ticks = (first, end, most) => {
    const power = 10 ** Math.floor(Math.log10(Math.max((end - first) / most, 1)));
    const step = [1, 2, 5, 10].map((k) => k * power).find((size) => (end - first) / size <= most);
    return Array.from({ length: Math.floor(end / step) - Math.ceil(first / step) + 1 }, (_, i) => (Math.ceil(first / step) + i) * step);
  };
  pen.font = "14px system-ui, sans-serif";
  for (const y of ticks(low, high, 8)) {
    Object.assign(pen, { fillStyle: "#e3e7eb" }).fillRect(left, up(y), width, 1);
    Object.assign(pen, { fillStyle: "#1c2530", textAlign: "right" }).fillText(y, left - 6, up(y) + 5);
  }
  for (const x of ticks(from, last, width / 100)) Object.assign(pen, { textAlign: "center" }).fillText(x, across(x), height - 8);
  const dot = Math.max(1.5, Math.min(9, width / (last - from + 1)));
  for (const [x, y] of points) {
    pen.fillStyle = isTable || y === 0 ? "#e69f00" : "#0072b2";
    pen.fillRect(across(x) - dot / 2, up(y) - dot / 2, dot, dot);
  }
  const words = points.slice(0, 40).map(([x, y]) => (isTable ? `(${x}, ${y})` : y)).join(", ");
  return `${isTable ? "Losing pairs" : `Nim values from heap ${from}`}: ${words}${points.length > 40 ? ", …" : ""}`;
}

export async function explore(signal) {
  showView("explore");
  const game = $("explored").value, from = Number($("from").value), to = Math.min(Number($("to").value), from + mostValues);
  if (!Number.isSafeInteger(to)) throw new Error("The explorer shows heaps below 2^53; the takeaway command has no such limit.");
  $("to").value = to;
  const result = await ask("values", { game, from, to }, signal);
  $("numbers").textContent = plot($("chart"), result);
  $("caption").textContent = `${result.game}, heaps ${from} to ${to} (${result.basis}). Losing positions are orange.`;
  remember({ view: "explore", game, from, to });
}

const reframe = (scale, shift) => action((signal) => {
  const from = Number($("from").value), span = Number($("to").value) - from, wanted = Math.max(8, Math.round(span * scale));
  $("from").value = Math.max(0, Math.round(from + (span - wanted) / 2 + shift * span));
  $("to").value = Number($("from").value) + wanted;
  return explore(signal);
});

export async function findPattern(signal) {
  showView("rules");
  remember({ view: "rules" });
  $("findings").hidden = true;
  const values = await ask("values", { game: "rules.star", to: 60 }, signal).catch((error) => {
    if (!error.message.includes("heaps together")) throw error;
  });
  $("findings").hidden = false;
  $("rules-chart").hidden = !values;
  $("rules-numbers").textContent = values ? plot($("rules-chart"), values) : "";
  $("pattern").replaceChildren(make("p", {}, "Looking for a pattern…"));
  const found = await ask("guess", { game: "rules.star" }, signal).finally(() => $("pattern").replaceChildren());
  for (const [title, pattern] of [["Who loses", found.losing], ["Nim values", found.values]]) {
    if (!pattern) continue;
    $("pattern").append(make("h2", {}, title), make("p", {}, pattern.rule ?? "no pattern found"),
      make("p", { className: "quiet" }, `${pattern.rule ? `This is ${pattern.basis}, and was tested` : "Looked"} on ${pattern.range}.`));
  }
}

$("range").onsubmit = action(explore);
$("zoom-in").onclick = reframe(0.5, 0);
$("zoom-out").onclick = reframe(2, 0);
$("earlier").onclick = reframe(1, -0.5);
$("later").onclick = reframe(1, 0.5);
$("editor").onsubmit = action(findPattern);
