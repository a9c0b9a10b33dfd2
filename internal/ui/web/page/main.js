import { $, action, make, remember, showView } from "./common.js";
import { explore, findPattern } from "./explore.js";
import { resume, start } from "./play.js";

function followAddress(signal) {
  const fields = new URLSearchParams(location.hash.slice(1));
  for (const [field, id] of Object.entries({ rules: "source", game: "explored", from: "from", to: "to" })) {
    if (fields.has(field)) $(id).value = fields.get(field);
  }
  if (fields.get("view") === "explore") return explore(signal);
  if (fields.get("view") === "rules") return findPattern(signal);
  return start(fields.get("position") ?? "fibonacci 20", fields.has("misere"), signal);
}

$("show-play").onclick = action(resume);
$("show-explore").onclick = action(explore);
$("show-rules").onclick = action(() => {
  showView("rules");
  remember({ view: "rules" });
});
$("play-rules").onclick = action((signal) => start("rules.star 15", false, signal).catch((error) => {
  const count = /needs exactly (\d+) heaps/.exec(error.message)?.[1];
  if (!count) throw error;
  return start(`rules.star ${Array.from({ length: count }, (_, i) => 3 + i).join(" ")}`, false, signal);
}));
window.onhashchange = action(followAddress);

action(async (signal) => {
  const games = await (await fetch("api/games")).json();
  $("games").append(...games.filter(({ name }) => name !== "FILE.star").map(({ name, example }) => make("option", { value: example }, name)));
  await followAddress(signal);
})();
