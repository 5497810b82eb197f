// Invent: names that follow the controls. The address holds the search and its seed.

import { latestOnly, request } from "./api.js";
import { afterAPause, byId, counted, element, iconButton, toast } from "./dom.js";
import { clearErrors, sentence, showError } from "./errors.js";
import { modelWithId, onModelsChanged } from "./models.js";
import {
  currentSearch,
  isOriginUnfinished,
  offerWhatExists,
  requestFor,
  showSearch,
} from "./search.js";
import { starButton } from "./stars.js";

const view = byId("invent-view");
const list = byId("names");
let seed;
let shownQuery;
let lastControl; // typing in one control makes one step of history, and not one for each letter

const newSeed = () => String(Math.floor(Math.random() * 1e6));

const fetchNames = latestOnly(
  async (signal, search) => {
    list.setAttribute("aria-busy", "true");
    const { value, headers } = await request("POST", "generate", requestFor(search), signal);
    clearErrors(view);
    const header = (name) => decodeURIComponent(headers.get(name) ?? "");
    const shortfall = sentence(JSON.parse(header("X-Shortfall-Pieces") || "[]"), view);
    showNames(value, `${header("X-Notes")} ${shortfall}`.trim());
  },
  (error) => {
    list.setAttribute("aria-busy", "false");
    list.classList.add("stale");
    byId("shortfall").hidden = true;
    showError(view, error, lastControl?.name);
  },
);

function run(control, isNewStep) {
  lastControl = control;
  const search = currentSearch();
  search.set("seed", seed);
  if (`?${search}` === shownQuery) return;
  shownQuery = `?${search}`;
  history[isNewStep ? "pushState" : "replaceState"](null, "", shownQuery + location.hash);
  fetchNames(search);
}

function followAddress() {
  if (location.search === shownQuery) return;
  const search = new URLSearchParams(location.search);
  seed = search.get("seed") ?? newSeed();
  showSearch(search);
  run(undefined, false);
  if (search.has("model") && !modelWithId(search.get("model"))) {
    toast(`There is no model called ${search.get("model")} any more.`);
  }
}

function startAfresh(search) {
  showSearch(search);
  seed = newSeed();
  run(undefined, true);
}

function onControl(control, isFinished) {
  if (control.name === "model") return startAfresh(new URLSearchParams({ model: control.value }));
  if (control.name === "origin" && !isFinished && isOriginUnfinished()) return;
  offerWhatExists();
  run(control, control !== lastControl || !["text", "range"].includes(control.type));
}

function showNames(names, notice) {
  const longest = Math.max(0, ...names.map(({ name }) => name.length));
  list.style.setProperty("--name-width", `${Math.min(Math.max(12, longest * 1.15), 26)}rem`);
  list.replaceChildren(...names.map(nameItem));
  list.classList.remove("stale");
  list.setAttribute("aria-busy", "false");
  byId("shortfall").hidden = !notice;
  byId("shortfall").textContent = notice;
}

function nameItem({ name, count, syllables, parts }) {
  const about = count ? `${Math.round(count).toLocaleString("en")} on record` : "";
  return element(
    "li",
    {},
    element("bdi", { class: "name" }, name),
    element("span", { class: "about" }, about || (parts ? "" : counted(syllables, "syllable"))),
    starButton(name),
    iconButton("copy", `Copy ${name}`, () => copy(name)),
    iconButton("like", `More like ${name}`, () => moreLike(parts ? leadOf(parts) : name)),
  );
}

async function copy(name) {
  try {
    await navigator.clipboard.writeText(name);
    toast(`Copied ${name}`);
  } catch {
    toast("This browser does not let the page copy. Select the name instead.");
  }
}

const leadOf = (parts) => parts.given ?? Object.values(parts)[0];

function moreLike(name) {
  byId("like").value = name;
  offerWhatExists();
  run(byId("like"), true);
  byId("new-names").focus(); // the button that had it is about to go
}

export function startInvent() {
  const typed = afterAPause((control) => onControl(control, false), 120);
  view.addEventListener("input", ({ target }) => {
    if (["text", "search", "range"].includes(target.type)) typed(target);
  });
  view.addEventListener("change", ({ target }) => onControl(target, true));
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    seed = newSeed();
    run(lastControl, true);
  });
  byId("reset").addEventListener("click", () =>
    startAfresh(new URLSearchParams({ model: byId("model").value })),
  );
  addEventListener("popstate", followAddress);
  onModelsChanged(() => {
    shownQuery = undefined;
    followAddress();
  });
}
