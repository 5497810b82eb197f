// The starred names. The server keeps them.

import { call } from "./api.js";
import { byId, element, iconButton, toast } from "./dom.js";
import { sentence } from "./errors.js";

let stars = [];
let lastChange = Promise.resolve();

export function starButton(name) {
  const button = iconButton("star", `Star ${name}`, () => toggle(name));
  button.dataset.star = name;
  button.setAttribute("aria-pressed", stars.includes(name));
  return button;
}

export async function loadStars() {
  try {
    show(await call("GET", "stars"));
  } catch (error) {
    byId("no-stars").textContent = sentence(error.message);
  }
}

function toggle(name) {
  lastChange = lastChange
    .then(async () => show(await call(stars.includes(name) ? "DELETE" : "POST", "stars", { name })))
    .catch((error) => toast(sentence(error.message)));
  return lastChange;
}

async function remove(name) {
  const place = stars.indexOf(name);
  await toggle(name);
  const buttons = byId("stars").querySelectorAll("button");
  buttons[Math.min(place, buttons.length - 1)]?.focus(); // the one that had it is gone
}

function show(names) {
  stars = names;
  const chip = (name) =>
    element(
      "li",
      {},
      element("bdi", {}, name),
      iconButton("remove", `Remove ${name}`, () => remove(name)),
    );
  byId("stars").replaceChildren(...stars.map(chip));
  byId("no-stars").hidden = stars.length > 0;
  byId("star-downloads").hidden = stars.length === 0;
  for (const button of document.querySelectorAll("[data-star]")) {
    button.setAttribute("aria-pressed", stars.includes(button.dataset.star));
  }
}
