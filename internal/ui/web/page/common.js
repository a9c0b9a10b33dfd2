export const $ = (id) => document.getElementById(id);

// Children that are strings become text, never markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export async function ask(endpoint, request, signal) {
  if (`${request.position}${request.game}`.includes("rules.star")) request = { ...request, rules: $("source").value };
  const response = await fetch(`api/${endpoint}`, { method: "POST", body: JSON.stringify(request), signal });
  const result = await response.json();
  if (result.error) throw new Error(result.error.message);
  return result;
}

let current = new AbortController();

// Makes an event handler that cancels the action before it, and shows its own failure.
export function action(run) {
  return async (event) => {
    event?.preventDefault();
    current.abort();
    const { signal } = (current = new AbortController());
    $("error").hidden = true;
    try {
      await run(signal, event);
    } catch (error) {
      if (signal.aborted) return;
      $("error").textContent = error instanceof TypeError ? "The server cannot be reached." : error.message;
      $("error").hidden = false;
    }
  };
}

// The address holds what is on show, so that it can be shared.
export function remember(fields) {
  if (fields.view === "rules" || Object.values(fields).join().includes("rules.star")) fields.rules = $("source").value;
  history.replaceState(null, "", "#" + new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
}

export function showView(view) {
  for (const name of ["play", "explore", "rules"]) {
    $(name).hidden = name !== view;
    $(`show-${name}`).ariaCurrent = name === view;
  }
}
