// What the server has: its models, its training and its stars. Another tab may change any of them.

import { call } from "./api.js";
import { byId, setText } from "./dom.js";
import { sentence } from "./errors.js";

const TITLES = { world: "World", us: "US baby names" };
const BEFORE_TRYING_AGAIN = 1000; // milliseconds

/** A reply that is kept up to date. Its listeners hear of it only when it has changed. */
function followed(path, value) {
  const listeners = [];
  let [text, asked] = [undefined, 0];
  return {
    get: () => value,
    onChange: (listener) => listeners.push(listener),
    async refresh() {
      const turn = ++asked;
      const reply = await call("GET", path);
      if (turn !== asked || JSON.stringify(reply) === text) return;
      [value, text] = [reply, JSON.stringify(reply)];
      for (const listener of listeners) listener(value);
    },
  };
}

export const models = followed("models", []);
export const training = followed("training", { state: "idle" });
export const stars = followed("stars.json", []);
export const declarations = followed("options", undefined);

export const modelWithId = (id) => models.get().find((model) => model.id === id && !model.error);
export const whyMissing = (id) =>
  models.get().some((model) => model.id === id)
    ? `The model ${id} cannot be opened. Teach says why.`
    : `There is no model called ${id} any more.`;
export const modelOptions = () =>
  models
    .get()
    .filter((model) => !model.error)
    .map(({ id, bundled }) => [id, bundled ? TITLES[id] : id]);

/** A look that fails changes nothing but a notice. Returns whether it worked. */
export async function look() {
  try {
    if (!declarations.get()) await declarations.refresh();
    await training.refresh();
    await Promise.all([models.refresh(), stars.refresh()]);
    setText(byId("trouble"), "");
    return true;
  } catch (error) {
    setText(byId("trouble"), sentence(error.message));
    return false;
  }
}

const pause = () => new Promise((resolve) => setTimeout(resolve, BEFORE_TRYING_AGAIN));
const comingIntoSight = () =>
  new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

/**
 * The server holds each request until something has changed. A browser allows only a few such
 * requests at once, so a tab that is out of sight lets its own go.
 */
export async function followTheServer() {
  let [since, waiting] = ["", undefined];
  document.addEventListener("visibilitychange", () => document.hidden && waiting?.abort());
  for (;;) {
    waiting = new AbortController();
    since = await call("GET", `changes?since=${since}`, undefined, waiting.signal).catch(() => "");
    if (document.hidden) await comingIntoSight();
    if (!(await look()) || !since) {
      since = "";
      await pause();
    }
  }
}
