import { addressOf, UI_ARGS } from "../../scripts/workbench.js";

/** Starts the real server. `ask` calls one of its methods as the page does. */
export async function startUi(box) {
  const url = new URL(await addressOf(box.start(UI_ARGS)));
  const headers = { Authorization: `Bearer ${url.searchParams.get("token")}` };
  async function ask(method, options = {}) {
    const request = { method: "POST", headers, body: JSON.stringify(options) };
    const { result, error } = await (await fetch(new URL(`/api/${method}`, url), request)).json();
    if (error) throw new Error(error);
    return result;
  }
  return { url, headers, ask };
}
