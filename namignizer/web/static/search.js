// The search. The address is the one place that holds it, so Back and bookmarks bring it back.

import { titled } from "./dom.js";
import { declarations, modelWithId } from "./server.js";

export const OWN = "label."; // before the key for one of a model's own labels
export const PAGE_DEFAULTS = { model: "world", n: 24 };

const listeners = [];

export const currentSearch = () => Object.fromEntries(new URLSearchParams(location.search));
export const onSearchChanged = (listener) => listeners.push(listener);
export const newSeed = () => String(Math.floor(Math.random() * 1e6));
export const severalIn = (text = "") =>
  text
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);

/** The names that this search has shown under earlier seeds. Back and a reload keep them. */
export const namesSeen = () => history.state?.seen ?? [];

/** An empty value is left out. What is no new step takes the last one's place in the history. */
export function setSearch(search, isNewStep = true, seen = []) {
  const query = `?${new URLSearchParams(Object.entries(search).filter(([, value]) => value))}`;
  if (query === location.search) return;
  history[isNewStep ? "pushState" : "replaceState"]({ seen }, "", query + location.hash);
  for (const listener of listeners) listener();
}

export const modelOf = (search) => modelWithId(search.model) ?? modelWithId(PAGE_DEFAULTS.model);
export const hasKinds = (model) => Boolean(model.label_values.kind?.includes("given"));

/** The labels that have no control of their own. */
export const ownLabels = (model) =>
  Object.keys(model.label_values).filter(
    (label) => !["origin", "gender", "decade", hasKinds(model) && "kind"].includes(label),
  );

/**
 * What the model has for this search: its origins, kinds, genders and decades. With several
 * origins, it is what all of them have. `whose` names them.
 */
export function offered(search) {
  const model = modelOf(search);
  const { styles, label_values: values, default_labels: defaults } = model;
  const all = [...new Set(styles.map(({ labels }) => labels.origin).filter(Boolean))].sort();
  const typed = values.origin ? severalIn(search.origin?.toLowerCase()) : [];
  const meant = typed.length || search.like ? typed : [defaults.origin];
  const origins = meant.filter((origin) => all.includes(origin));

  const stylesOf = (kind, origin) =>
    styles.filter(
      ({ labels }) =>
        (!hasKinds(model) || labels.kind === kind) && (!origin || labels.origin === origin),
    );
  // Each bundled origin has a form for a whole name, if only a given name.
  const needs = (choice) =>
    choice === "full" ? ["given", ...(model.bundled ? [] : ["surname"])] : [choice || "given"];
  const has = (choice, origin) => needs(choice).every((kind) => stylesOf(kind, origin).length > 0);
  const each = origins.length ? origins : [undefined];
  const traitsOf = (label, origin) =>
    stylesOf(needs(search.kind)[0], origin).flatMap((style) => style.traits[label] ?? []);
  const traits = (label) =>
    (values[label] ?? []).filter(
      (value) =>
        !styles.length ||
        search.template ||
        each.every((origin) => traitsOf(label, origin).includes(value)),
    );
  const genders = traits("gender");
  const isOfPeople = ["given", "full"].includes(search.kind ?? "given");
  return {
    allOrigins: all,
    whose: origins.length > 1 ? "Some of these origins’" : origins.map(titled).join(),
    hasOrigin: (origin) => Boolean(search.template) || has(search.kind, origin),
    hasKind: (choice) => each.every((origin) => has(choice, origin)),
    genders: genders.length > 1 && isOfPeople ? [...genders, "unisex"] : genders,
    decades: traits("decade"),
  };
}

/** What the model cannot take stays in the search, for when it can, and out of the request. */
export function requestFor(search) {
  const [model, { genders, decades }] = [modelOf(search), offered(search)];
  const body = { ...PAGE_DEFAULTS, model: model.id, labels: {} };
  for (const [key, value] of Object.entries(search)) {
    const [label, sort] = [key.slice(OWN.length), declarations.get()[key]?.sort];
    if (key.startsWith(OWN) && model.label_values[label]?.includes(value))
      body.labels[label] = value;
    else if (sort) body[key] = asSort(sort, value);
  }
  if (!model.label_values.origin) Object.assign(body, { origin: undefined, also_in: undefined });
  if (!genders.includes(body.gender)) delete body.gender;
  if (!decades.length) delete body.year;
  if (!hasKinds(model) || body.template) delete body.kind;
  else if (body.kind === "full") Object.assign(body, { full: true, kind: undefined });
  else body.kind ??= "given";
  if (namesSeen().length) body.exclude = namesSeen();
  return body;
}

/** Text that is no number is sent as it is, for the server to say what is wrong with it. */
function asSort(sort, text) {
  if (sort === "Switch") return true;
  if (["Several", "WordFiles"].includes(sort)) return severalIn(text);
  const isNumber = ["Number", "Whole", "Length"].includes(sort) && Number.isFinite(+text);
  return isNumber ? +text : text;
}
