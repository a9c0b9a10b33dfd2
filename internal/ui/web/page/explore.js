import { $, action, ask, make, ownRules, remember, showView } from "./common.js";

const mostValues = 200000;
const narrowestSpan = 8; // of heaps, when zooming in
const lastOwnHeap = 60; // of the chart under the editor
const mostPointsInWords = 40;

const colours = { grid: "#e3e7eb", label: "#1c2530", losing: "#e69f00", winning: "#0072b2" };

// The chart's measures, in CSS pixels.
const margin = { top: 14, right: 32, bottom: 36, left: 20 };
const digitWidth = 9;
const axisGap = 8;
const pixelsPerTick = 100;
const mostGridLines = 8;
const dotSize = { least: 1.5, most: 9 };

// Returns what to plot: values against heaps, or for a table its losing pairs.
function seriesOf(result) {
  const from = Number(result.from);
  const to = Number(result.to);
  const isTable = Array.isArray(result.values[0]);
  if (isTable) {
    const losingInRow = (row, a) => row.flatMap((value, b) => (value === "0" ? [[from + a, from + b]] : []));
    return { isTable, points: result.values.flatMap(losingInRow), from, to, low: from, high: to };
  }
  const points = result.values.map((value, i) => [from + i, Number(value)]);
  const high = points.reduce((highest, [, y]) => Math.max(highest, y), 1);
  return { isTable, points, from, to, low: 0, high };
}

// Returns the round numbers of a range, by the least step of 1, 2, 5, 10… that cuts it into at most so many.
function ticks(low, high, most) {
  const span = high - low;
  const power = 10 ** Math.floor(Math.log10(Math.max(span / most, 1)));
  const step = [1, 2, 5, 10].map((digit) => digit * power).find((size) => span / size <= most);
  const first = Math.ceil(low / step);
  const last = Math.floor(high / step);
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
}

// Clears a canvas, and returns a pen that draws in CSS pixels at the screen's full resolution.
function freshPen(canvas, width, height) {
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "14px system-ui, sans-serif";
  return pen;
}

function drawSeries(canvas, { isTable, points, from, to, low, high }) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const pen = freshPen(canvas, width, height);
  const axis = margin.left + digitWidth * String(high).length;
  const left = axis + axisGap;
  const bottom = height - margin.bottom;
  const across = (x) => left + ((x - from) / (to - from || 1)) * (width - margin.right - left);
  const up = (y) => bottom - ((y - low) / (high - low || 1)) * (bottom - margin.top);

  const labelGap = 6;
  const halfLetter = 5;
  pen.textAlign = "right";
  for (const y of ticks(low, high, mostGridLines)) {
    pen.fillStyle = colours.grid;
    pen.fillRect(axis, up(y), width, 1);
    pen.fillStyle = colours.label;
    pen.fillText(y, axis - labelGap, up(y) + halfLetter);
  }
  pen.textAlign = "center";
  for (const x of ticks(from, to, width / pixelsPerTick)) {
    pen.fillText(x, across(x), height - axisGap);
  }

  const pixelsPerHeap = width / (to - from + 1);
  const dot = Math.max(dotSize.least, Math.min(dotSize.most, pixelsPerHeap));
  for (const [x, y] of points) {
    const loses = isTable || y === 0;
    pen.fillStyle = loses ? colours.losing : colours.winning;
    pen.fillRect(across(x) - dot / 2, up(y) - dot / 2, dot, dot);
  }
}

function seriesInWords({ isTable, points, from }) {
  const subject = isTable ? "Losing pairs" : `Nim values from heap ${from}`;
  const items = points.slice(0, mostPointsInWords).map(([x, y]) => (isTable ? `(${x}, ${y})` : y));
  if (points.length > mostPointsInWords) items.push("…");
  return `${subject}: ${items.join(", ")}`;
}

// Plots an answer of the values endpoint, and returns its first points in words.
function plot(canvas, result) {
  const series = seriesOf(result);
  drawSeries(canvas, series);
  return seriesInWords(series);
}

export async function explore(signal) {
  showView("explore");
  const game = $("explored").value;
  const from = Number($("from").value);
  const to = Math.min(Number($("to").value), from + mostValues);
  if (!Number.isSafeInteger(to)) {
    throw new Error("The explorer shows heaps below 2^53; the takeaway command has no such limit.");
  }
  $("to").value = to;
  const result = await ask("values", { game, from, to }, signal);
  $("numbers").textContent = plot($("chart"), result);
  $("caption").textContent = `${result.game}, heaps ${from} to ${to} (${result.basis}). Losing positions are orange.`;
  remember({ view: "explore", game, from, to });
}

// Makes a handler that scales the range about its middle, and shifts it by a share of its span.
function reframe({ scale = 1, shift = 0 }) {
  return action((signal) => {
    const from = Number($("from").value);
    const span = Number($("to").value) - from;
    const newSpan = Math.max(narrowestSpan, Math.round(span * scale));
    const centred = from + (span - newSpan) / 2;
    const newFrom = Math.max(0, Math.round(centred + shift * span));
    $("from").value = newFrom;
    $("to").value = newFrom + newSpan;
    return explore(signal);
  });
}

// Returns the first values of the editor's rules, or nothing if they are played on too many heaps to chart.
async function ownValues(signal) {
  try {
    return await ask("values", { game: ownRules, to: lastOwnHeap }, signal);
  } catch (error) {
    if (!error.heaps) throw error;
    return undefined;
  }
}

function describePattern(title, pattern) {
  const evidence = pattern.rule
    ? `This is ${pattern.basis}, and was tested on ${pattern.range}.`
    : `Looked on ${pattern.range}.`;
  return [
    make("h2", {}, title),
    make("p", {}, pattern.rule ?? "no pattern found"),
    make("p", { className: "quiet" }, evidence),
  ];
}

export async function findPattern(signal) {
  showView("rules");
  remember({ view: "rules" });
  $("findings").hidden = true;
  const values = await ownValues(signal);
  $("findings").hidden = false; // before plotting, since a hidden canvas has no size
  $("rules-chart").hidden = !values;
  $("rules-numbers").textContent = values ? plot($("rules-chart"), values) : "";

  $("pattern").replaceChildren(make("p", {}, "Looking for a pattern…"));
  const guessing = ask("guess", { game: ownRules }, signal);
  const found = await guessing.finally(() => $("pattern").replaceChildren());
  if (found.losing) $("pattern").append(...describePattern("Who loses", found.losing));
  if (found.values) $("pattern").append(...describePattern("Nim values", found.values));
}

$("range").onsubmit = action(explore);
$("zoom-in").onclick = reframe({ scale: 0.5 });
$("zoom-out").onclick = reframe({ scale: 2 });
$("earlier").onclick = reframe({ shift: -0.5 });
$("later").onclick = reframe({ shift: 0.5 });
$("editor").onsubmit = action(findPattern);
