import { $, action, ask, make, remember, showView } from "./common.js";
import { explain, ring } from "./why.js";

export const firstPosition = "fibonacci 20";

const mostChips = 120;
const mostSplits = 24;

let board; // the position on show, as the board endpoint gives it
let misere = false;
let earlierBoards = []; // at the player's earlier turns

// Returns the board of a position, after a typed move if there is one.
const load = (position, signal, move) => ask("board", { position, misere, move }, signal);

const isRing = () => Boolean(board.answer.starts);
const rememberBoard = () => remember({ position: board.position, misere });

export async function start(position, wantsMisere, signal) {
  showView("play");
  $("position").value = position;
  $("misere").checked = wantsMisere;
  board = await ask("board", { position, misere: wantsMisere }, signal);
  misere = wantsMisere;
  earlierBoards = [];
  selectGameOf(board.position);
  draw("");
}

export async function resume(signal) {
  if (!board) return start(firstPosition, false, signal);
  showView("play");
  rememberBoard();
}

// Shows in the list of games the one whose example starts as the position does.
function selectGameOf(position) {
  const firstWord = (text) => text.split(/[ :]/)[0];
  const option = [...$("games").options].find(({ value }) => firstWord(value) === firstWord(position));
  $("games").value = option?.value ?? "";
}

// Plays the solver's move from a board, and shows the result. Nothing changes unless all of it succeeds.
async function reply(from, signal) {
  const { choice } = from;
  const next = choice ? await load(choice.to, signal) : from;
  earlierBoards.push(board);
  board = next;
  draw(choice ? `Solver: ${choice.text}.` : "", !choice);
  // The chip that had the focus is gone.
  if (document.activeElement === document.body) $("status").focus({ preventScroll: true });
}

async function playTyped(move, signal) {
  const afterMove = await load(board.position, signal, move);
  await reply(afterMove, signal);
}

// Makes a handler that plays one of the board's legal moves.
function playListed(move) {
  return action(async (signal) => {
    const afterMove = await load(move.to, signal);
    await reply(afterMove, signal);
  });
}

const moveButton = (move) => make("button", { onclick: playListed(move) }, move.text);

function offerChoices(moves) {
  $("choices").replaceChildren(...moves.map(moveButton));
  $("choices").firstChild.focus();
}

// Returns the handler of the chip that takes so many from a heap, given the listed moves that do, or nothing.
// If the list is cut short, a plain take may be legal though it is missing, and the server is asked.
function chipHandler(heap, number, take, moves) {
  const withinLimit = !heap.limit || take <= Number(heap.limit);
  const plainTakeIsListed = moves.some((move) => !move.takes);
  if (board.more && withinLimit && !plainTakeIsListed) {
    return action((signal) => playTyped(`${number} ${take}`, signal));
  }
  if (moves.length > 1) return () => offerChoices(moves);
  if (moves.length === 1) return playListed(moves[0]);
  return undefined;
}

function drawChip(heap, number, take, heapMoves) {
  const takenHere = (move) => move.takes?.[heap.heap] ?? move.take;
  const moves = heapMoves.filter((move) => takenHere(move) === String(take));
  const onclick = chipHandler(heap, number, take, moves);
  if (!onclick) return make("span", { className: "chip" });
  const id = chipId(heap.part, heap.heap, take);
  const ariaLabel = `Take ${take} from heap ${number}`;
  return make("button", { className: "chip", id, ariaLabel, onclick }, String(take));
}

const chipId = (part, heap, take) => `take-${part}-${heap}-${take}`;

function heapLabel(heap, number) {
  const limit = heap.limit > 0 ? `, take up to ${heap.limit}` : "";
  const contents = `${heap.size} left${limit}`;
  if (board.heaps.length === 1) return contents;
  const game = board.rules.length > 1 ? ` (${heap.game})` : "";
  return `Heap ${number}${game}: ${contents}`;
}

// The chips count down, so that a chip and those after it are what it takes.
function drawHeap(heap, index) {
  const number = index + 1;
  const mayTouchHeap = (move) => move.part === heap.part && (move.heap === heap.heap || move.takes);
  const moves = board.legal.filter(mayTouchHeap);
  const shown = Math.min(Number(heap.size), mostChips);
  const chips = [];
  for (let take = shown; take >= 1; take--) {
    chips.push(drawChip(heap, number, take, moves));
  }
  const ellipsis = shown < heap.size ? "…" : "";
  const look = heap.matches ? "chips matches" : "chips";
  const splits = moves.filter((move) => move.take === "0").slice(0, mostSplits);
  const label = heapLabel(heap, number);
  return make(
    "div",
    { className: "heap", role: "group", ariaLabel: label },
    make("p", {}, label),
    make("div", { className: look }, ellipsis, ...chips),
    make("div", { className: "row" }, ...splits.map(moveButton)),
  );
}

function statusText(news, solverIsStuck) {
  if (isRing()) return "Choose the pile to start from.";
  if (!board.legal.length) {
    const playerWins = solverIsStuck !== misere;
    const result = playerWins ? "You win!" : "The solver wins.";
    return `${news} No move is left. ${result}`.trim();
  }
  return news ? `${news} Your move.` : "Your move: click a number to take that many.";
}

function draw(news, solverIsStuck = false) {
  $("status").textContent = statusText(news, solverIsStuck);
  const rules = [...new Set(board.rules)].join(" ");
  $("how").textContent = `${rules} Whoever cannot move ${misere ? "wins" : "loses"}.`;

  const playFrom = (piles) => action((signal) => start(`${board.start_game} ${piles.join(" ")}`, misere, signal));
  const heaps = isRing() ? [ring(board, playFrom)] : board.heaps.map(drawHeap);
  $("heaps").replaceChildren(...heaps);
  $("choices").replaceChildren();
  $("legal").replaceChildren(...board.legal.map(moveButton));
  $("why").replaceChildren(...explain(board));

  const noMove = !board.legal.length;
  $("hint").disabled = noMove;
  $("pass").disabled = noMove;
  $("other").hidden = noMove;
  $("undo").disabled = !earlierBoards.length;
  rememberBoard();
}

function showHint() {
  const move = board.answer.moves[0];
  if (!move) {
    const drawing = board.answer.drawing_move;
    const instead = drawing ? ` To keep the draw: ${drawing.text}.` : "";
    $("status").textContent = `No move wins from here against perfect play.${instead}`;
    return;
  }
  $("status").textContent = `Hint: ${move.text}.`;
  $(chipId(move.part, move.heap, move.take))?.classList.add("hinted");
}

function toggleWhy() {
  $("why").hidden = !$("why").hidden;
  $("why-button").ariaExpanded = !$("why").hidden;
}

// Makes a handler that starts from the position in an input.
const startFrom = (id) => action((signal) => start($(id).value, $("misere").checked, signal));

$("setup").onsubmit = startFrom("position");
$("misere").onchange = startFrom("position");
$("games").onchange = startFrom("games");
$("typed").onsubmit = action(async (signal) => {
  const move = $("move").value;
  if (move.trim()) await playTyped(move, signal);
});
$("pass").onclick = action((signal) => reply(board, signal));
$("undo").onclick = action(() => {
  board = earlierBoards.pop();
  draw("Undone.");
});
$("hint").onclick = showHint;
$("why-button").onclick = toggleWhy;
