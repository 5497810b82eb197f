// Starts the three views, and shows the one that the address names.

import { startCheck } from "./check.js";
import { byId } from "./dom.js";
import { startInvent } from "./invent.js";
import { followTheServer } from "./server.js";
import { startTeach } from "./teach.js";

const links = [...document.querySelectorAll("nav a")];

function showView() {
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    byId(`${link.hash.slice(1)}-view`).hidden = link !== current;
    link.ariaCurrent = link === current ? "page" : null;
  }
  document.title = `${current.textContent} · Namignizer`;
}

addEventListener("popstate", showView);
showView();
startInvent();
startTeach();
startCheck();
followTheServer();
