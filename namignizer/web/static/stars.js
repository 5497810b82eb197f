// The starred names. The server keeps them.

import { call } from "./api.js";
import { byId, chip, iconButton, redraw, singly, toast } from "./dom.js";
import { sentence } from "./errors.js";
import { stars } from "./server.js";

let lastChange = Promise.resolve();

const isStarred = (name) => stars.get().some((star) => star.name === name);

export function starButton({ name, origin, gender, parts }) {
  const toggle = () => change(() => !isStarred(name), { name, origin, gender, parts });
  const button = iconButton("star", `Star ${name}`, singly(toggle));
  button.dataset.star = name;
  button.setAttribute("aria-pressed", isStarred(name));
  return button;
}

/** One at a time, so that each sees what the one before it did. */
function change(isToBeStarred, star) {
  lastChange = lastChange
    .then(() => call(isToBeStarred() ? "POST" : "DELETE", "stars", star))
    .then(stars.refresh)
    .catch((error) => toast(sentence(error.message)));
}

stars.onChange((all) => {
  const chips = all.map(({ name, origin, gender }) => {
    const made = chip(name, () => change(() => false, { name }));
    made.title = [origin, gender].filter(Boolean).join(", ");
    return made;
  });
  redraw(byId("stars"), chips, byId("starred").querySelector("summary"));
  byId("star-count").textContent = all.length.toLocaleString("en");
  byId("no-stars").hidden = all.length > 0;
  byId("star-downloads").hidden = all.length === 0;
  for (const button of document.querySelectorAll("[data-star]")) {
    button.setAttribute("aria-pressed", isStarred(button.dataset.star));
  }
});
