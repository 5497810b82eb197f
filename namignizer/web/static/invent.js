// Invent: names that follow the search.

import { showAbout } from "./about.js";
import { latestOnly, request } from "./api.js";
import { lastTypedOption, showSearch, startControls } from "./controls.js";
import { byId, counted, element, iconButton, redraw, setText, titled, toast } from "./dom.js";
import { clearErrors, sentence, showError } from "./errors.js";
import {
  currentSearch,
  modelOf,
  namesSeen,
  newSeed,
  onSearchChanged,
  requestFor,
  setSearch,
} from "./search.js";
import { models, modelWithId, whyMissing } from "./server.js";
import { starButton } from "./stars.js";

const view = byId("invent-view");
const list = byId("names");
const MOST_SEEN = 10_000; // names, which fit in one request
let shownRequest;
let shownNames = [];

const fetchNames = latestOnly(
  async (signal, body) => {
    list.setAttribute("aria-busy", "true");
    const { value, headers } = await request("POST", "generate", body, signal);
    clearErrors(byId("search"));
    const header = (name) =>
      JSON.parse(decodeURIComponent(headers.get(`X-${name}-Pieces`) ?? "[]"));
    showNames(value, sentence(header("Notes"), view), whyFew(value, header("Shortfall")));
  },
  (error) => {
    shownRequest = undefined;
    showNames([], "", sentence(error.pieces ?? error.message, view));
    showError(byId("search"), error, lastTypedOption());
  },
);

function whyFew(names, advice) {
  if (!advice.length) return "";
  const fit = names.length === 1 ? "Only one name fits" : `Only ${names.length} names fit`;
  const seen = names.length ? "These are the last names" : "You have seen all the names";
  const text = namesSeen().length ? `${seen} that fit` : names.length ? fit : "No names fit";
  return sentence([{ text }, ...advice], view);
}

function followSearch() {
  const search = currentSearch();
  if (!modelOf(search)) return; // the models have not come yet
  if (search.model && !modelWithId(search.model)) {
    toast(whyMissing(search.model));
    return setSearch({ ...search, model: "" }, false);
  }
  if (!search.seed) return setSearch({ ...search, seed: newSeed() }, false);
  showSearch(search);
  const body = requestFor(search);
  const wanted = JSON.stringify([body, modelOf(search).changed]);
  if (wanted !== shownRequest) fetchNames(body);
  shownRequest = wanted;
}

function showNames(names, notes, shortfall) {
  const longest = Math.max(0, ...names.map(({ name }) => name.length));
  const hasSeveralOrigins = new Set(names.map(({ origin }) => origin)).size > 1;
  list.style.setProperty("--name-width", `${Math.min(Math.max(14, longest * 1.15), 26)}rem`);
  redraw(
    list,
    names.map((name) => nameItem(name, hasSeveralOrigins)),
    byId("new-names"),
  );
  list.setAttribute("aria-busy", "false");
  setText(byId("notes"), notes);
  setText(byId("shortfall"), shortfall);
  shownNames = names.flatMap(({ name, latin }) => [name, latin ?? name]);
}

function nameItem(found, withOrigin) {
  const { name, known, count, syllables, gender, origin, parts, latin, birth_year } = found;
  const figure = count
    ? `${Math.round(count).toLocaleString("en")} on record`
    : counted(syllables, "syllable");
  const facts = [
    withOrigin && origin && titled(origin),
    latin !== name && latin,
    parts ? gender : figure,
  ];
  if (parts && birth_year) facts.push(`born ${birth_year}`);
  const text = element("bdi", { class: "name" }, name);
  const open = () => showAbout(Object.values(parts ?? [name]), modelOf(currentSearch()).id, origin);
  const opener = { type: "button", class: "opens", "aria-label": `About ${name}`, onclick: open };
  return element(
    "li",
    {},
    known ? element("button", opener, text) : text,
    element("span", { class: "about" }, facts.filter(Boolean).join(", ")),
    starButton(found),
    iconButton("copy", `Copy ${name}`, () => copy(name)),
    iconButton("like", `More like ${name}`, () => moreLike(found)),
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

/** The library reads a person's whole name, but not the words of a user's own template. */
function moreLike({ name, parts, origin }) {
  const search = currentSearch();
  const like = search.template && parts ? Object.values(parts)[0] : name;
  setSearch({ ...search, like, origin: origin && titled(origin) });
}

/** A closed list of stars would not be printed. */
function openStarsToPrint() {
  const wasOpen = byId("starred").open;
  byId("starred").open = true;
  addEventListener("afterprint", () => byId("starred").toggleAttribute("open", wasOpen), {
    once: true,
  });
}

export function startInvent() {
  startControls();
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    const seen = [...new Set([...namesSeen(), ...shownNames])].slice(-MOST_SEEN);
    const isShown = list.getAttribute("aria-busy") === "false";
    setSearch({ ...currentSearch(), seed: newSeed() }, true, isShown ? seen : namesSeen());
  });
  byId("print").addEventListener("click", () => print());
  addEventListener("beforeprint", openStarsToPrint);
  byId("about").addEventListener(
    "click",
    ({ target }) => target === byId("about") && target.close(),
  );
  byId("clear").addEventListener("click", () =>
    setSearch({ model: currentSearch().model, seed: newSeed() }),
  );
  addEventListener("popstate", followSearch);
  onSearchChanged(followSearch);
  models.onChange(followSearch);
}
