export const $ = (id) => document.getElementById(id);

// What the server calls the game whose rules are in the editor.
export const ownRules = "rules.star";

const views = ["play", "explore", "rules"];

// Children that are strings become text, never markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Calls the API, and sends the editor's rules along if the request names them.
// A refusal is thrown as an Error with the fields of the API's error object, such as kind and heaps.
export async function ask(endpoint, request, signal) {
  const namesOwnRules = [request.position, request.game].some((name) => name?.includes(ownRules));
  const fields = namesOwnRules ? { ...request, rules: $("source").value } : request;
  const response = await fetch(`api/${endpoint}`, { method: "POST", body: JSON.stringify(fields), signal });
  const result = await response.json();
  if (result.error) throw Object.assign(new Error(result.error.message), result.error);
  return result;
}

let latestAction = new AbortController();

// Makes an event handler that cancels the action before it, and shows its own failure.
export function action(run) {
  return async (event) => {
    event?.preventDefault();
    latestAction.abort();
    latestAction = new AbortController();
    const { signal } = latestAction;
    $("error").hidden = true;
    try {
      await run(signal, event);
    } catch (error) {
      if (!signal.aborted) showError(error);
    }
  };
}

function showError(error) {
  const isNetworkError = error instanceof TypeError; // which is what fetch throws
  $("error").textContent = isNetworkError ? "The server cannot be reached." : error.message;
  $("error").hidden = false;
}

// The address holds what is on show, so that it can be shared.
export function remember(fields) {
  const needsRules = fields.view === "rules" || Object.values(fields).join().includes(ownRules);
  const shared = needsRules ? { ...fields, rules: $("source").value } : fields;
  const given = Object.entries(shared).filter(([, value]) => value);
  history.replaceState(null, "", "#" + new URLSearchParams(given));
}

export function showView(view) {
  for (const name of views) {
    $(name).hidden = name !== view;
    $(`show-${name}`).ariaCurrent = name === view;
  }
}
