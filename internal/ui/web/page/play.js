import { $, action, ask, make, remember, showView } from "./common.js";
import { explain, ring } from "./why.js";

const mostChips = 120;
let board, misere = false, earlier = [];

const load = (position, signal, move) => ask("board", { position, misere, move }, signal);
const over = () => !board.legal.length && !board.answer.starts;

export async function start(position, wantsMisere, signal) {
  showView("play");
  $("position").value = position;
  $("misere").checked = wantsMisere;
  board = await ask("board", { position, misere: wantsMisere }, signal);
  [misere, earlier] = [wantsMisere, []];
  const word = (text) => text.split(/[ :]/)[0];
  $("games").value = [...$("games").options].find((option) => word(option.value) === word(board.position))?.value ?? "";
  draw("");
}

// Plays the solver's move from a board, and shows the result. Nothing changes unless all of it succeeds.
async function reply(from, signal) {
  const next = from.choice ? await load(from.choice.to, signal) : from;
  earlier.push(board);
  board = next;
  draw(from.choice ? `Solver: ${from.choice.text}.` : "", !from.choice);
  // The chip that had the focus is gone.
  if (document.activeElement === document.body) $("status").focus({ preventScroll: true });
}

const playMove = (move) => action(async (signal) => reply(await load(move.to, signal), signal));
const moveButton = (move) => make("button", { onclick: playMove(move) }, move.text);

function drawHeap(heap, index) {
  const shown = Math.min(Number(heap.size), mostChips), chips = [];
  const here = board.legal.filter((move) => move.part === heap.part && (move.heap === heap.heap || move.takes));
  const taken = (move) => move.takes?.[heap.heap] ?? move.take;
  for (let take = shown; take >= 1; take--) {
    const moves = here.filter((move) => taken(move) === String(take));
    const typed = board.more && (!moves.length || moves.every((move) => move.takes)) && (!heap.limit || take <= Number(heap.limit));
    const choose = () => {
      $("choices").replaceChildren(...moves.map(moveButton));
      $("choices").firstChild.focus();
    };
    const onclick = typed ? action(async (signal) => reply(await load(board.position, signal, `${index + 1} ${take}`), signal)) : moves.length > 1 ? choose : playMove(moves[0]);
    chips.push(moves.length || typed
      ? make("button", { className: "chip", id: `take-${heap.part}-${heap.heap}-${take}`, ariaLabel: `Take ${take} from heap ${index + 1}`, onclick }, String(take))
      : make("span", { className: "chip" }));
  }
  const name = board.heaps.length > 1 ? `Heap ${index + 1}${board.rules.length > 1 ? ` (${heap.game})` : ""}: ` : "";
  const label = `${name}${heap.size} left${heap.limit > 0 ? `, take up to ${heap.limit}` : ""}`;
  const splits = here.filter((move) => move.take === "0");
  return make("div", { className: "heap", role: "group", ariaLabel: label }, make("p", {}, label),
    make("div", { className: heap.game.startsWith("take:") ? "chips matches" : "chips" }, shown < heap.size ? "…" : "", ...chips),
    make("div", { className: "row" }, ...splits.slice(0, 24).map(moveButton)));
}

function draw(news, solverIsStuck = false) {
  const isRing = Boolean(board.answer.starts);
  const result = solverIsStuck !== misere ? "You win!" : "The solver wins.";
  $("status").textContent = isRing ? "Choose the pile to start from." : `${news} ${over() ? `No move is left. ${result}` : news ? "Your move." : "Your move: click a number to take that many."}`.trim();
  $("how").textContent = `${[...new Set(board.rules)].join(" ")} Whoever cannot move ${misere ? "wins" : "loses"}.`;
  const playFrom = (piles) => action((signal) => start(`ordered ${piles.join(" ")}`, misere, signal));
  $("heaps").replaceChildren(...(isRing ? [ring(board, playFrom)] : board.heaps.map(drawHeap)));
  $("choices").replaceChildren();
  $("legal").replaceChildren(...board.legal.map(moveButton));
  $("why").replaceChildren(...explain(board));
  $("hint").disabled = $("pass").disabled = $("other").hidden = !board.legal.length;
  $("undo").disabled = !earlier.length;
  remember({ position: board.position, misere });
}

export const resume = (signal) => (board ? (showView("play"), remember({ position: board.position, misere })) : start("fibonacci 20", false, signal));

$("setup").onsubmit = $("misere").onchange = action((signal) => start($("position").value, $("misere").checked, signal));
$("games").onchange = action((signal) => start($("games").value, $("misere").checked, signal));
$("typed").onsubmit = action(async (signal) => $("move").value.trim() && reply(await load(board.position, signal, $("move").value), signal));
$("pass").onclick = action((signal) => reply(board, signal));
$("undo").onclick = action(() => {
  board = earlier.pop();
  draw("Undone.");
});
$("hint").onclick = () => {
  const move = board.answer.moves[0];
  $("status").textContent = move ? `Hint: ${move.text}.` : "No move wins from here against perfect play.";
  if (move) $(`take-${move.part}-${move.heap}-${move.take}`)?.classList.add("hinted");
};
$("why-button").onclick = () => {
  $("why").hidden = !$("why").hidden;
  $("why-button").ariaExpanded = !$("why").hidden;
};
