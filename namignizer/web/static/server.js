// The list of models, which all three views follow.

import { call } from "./api.js";

const TITLES = { world: "World", us: "US baby names" };
const listeners = [];
let models = [];

export const allModels = () => models;
export const modelWithId = (id) => models.find((model) => model.id === id && !model.error);
export const onModelsChanged = (listener) => listeners.push(listener);

export const modelOptions = () =>
  models.filter((m) => !m.error).map((m) => [m.id, m.bundled ? TITLES[m.id] : m.id]);

export async function refreshModels() {
  models = await call("GET", "models");
  for (const listener of listeners) listener();
}
