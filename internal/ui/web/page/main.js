import { $, action, make, ownRules, remember, showView } from "./common.js";
import { explore, findPattern } from "./explore.js";
import { firstPosition, resume, start } from "./play.js";

// The input that each field of the address fills in.
const inputOfField = { rules: "source", game: "explored", from: "from", to: "to" };

// The heaps on which the editor's rules are first played: one heap, or 3, 4 and so on.
const singleHeap = 15;
const firstOfSeveralHeaps = 3;

function followAddress(signal) {
  const fields = new URLSearchParams(location.hash.slice(1));
  for (const [field, id] of Object.entries(inputOfField)) {
    if (fields.has(field)) $(id).value = fields.get(field);
  }
  if (fields.get("view") === "explore") return explore(signal);
  if (fields.get("view") === "rules") return findPattern(signal);
  return start(fields.get("position") ?? firstPosition, fields.has("misere"), signal);
}

// Only the server knows how many heaps the rules are played on, and it says so in refusing one.
async function playOwnRules(signal) {
  try {
    await start(`${ownRules} ${singleHeap}`, false, signal);
  } catch (error) {
    if (!error.heaps) throw error;
    const heaps = Array.from({ length: error.heaps }, (_, i) => firstOfSeveralHeaps + i);
    await start(`${ownRules} ${heaps.join(" ")}`, false, signal);
  }
}

async function listGames() {
  const response = await fetch("api/games");
  const games = await response.json();
  const builtIn = games.filter(({ name }) => name !== "FILE.star");
  $("games").append(...builtIn.map(({ name, example }) => make("option", { value: example }, name)));
}

$("show-play").onclick = action(resume);
$("show-explore").onclick = action(explore);
$("show-rules").onclick = action(() => {
  showView("rules");
  remember({ view: "rules" });
});
$("play-rules").onclick = action(playOwnRules);
window.onhashchange = action(followAddress);

const openPage = action(async (signal) => {
  await listGames();
  await followAddress(signal);
});
openPage();
