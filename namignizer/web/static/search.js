// Invent's controls: offering only what the model has, and turning them into a request.

import { byId, element, setOptions, titled } from "./dom.js";
import { modelOptions, modelWithId } from "./models.js";

const BUILT_IN = ["kind", "origin", "gender", "decade"];
const KINDS = { "": ["given"], surname: ["surname"], place: ["place"], full: ["given", "surname"] };
const NUMBERS = ["n", "min_length", "max_length", "temperature", "seed"];
const SWITCHES = ["known_only", "distinct"];
const DEFAULTS = { model: "world", temperature: "0.8" };
const OWN = "label.";
const REALMS = { fantasy: "Fantasy", history: "History", today: "Today’s world" };

const form = byId("search");
const field = (option) => form.querySelector(`[data-option="${option}"]`);
const model = () => modelWithId(byId("model").value);

/** What the controls say, where that is not the default. */
export function currentSearch() {
  const entries = [...new FormData(form)].filter(
    ([key, value]) => value && value !== DEFAULTS[key],
  );
  return new URLSearchParams(entries);
}

export function showSearch(search) {
  form.reset();
  setOptions(byId("model"), modelOptions());
  byId("model").value = modelWithId(search.get("model"))?.id ?? DEFAULTS.model;
  showOwnLabels();
  setOptions(byId("year"), eras(model().label_values.decade ?? []));
  for (const control of form.elements) {
    const value = search.get(control.name);
    if (value === null || control.name === "model") continue;
    if (["radio", "checkbox"].includes(control.type)) control.checked = control.value === value;
    else control.value = value;
    control.closest("details")?.setAttribute("open", "");
  }
  offerWhatExists();
}

export function requestFor(search) {
  const body = { n: 24, labels: {} };
  for (const [key, value] of search) {
    if (key.startsWith(OWN)) body.labels[key.slice(OWN.length)] = value;
    else if (NUMBERS.includes(key)) body[key] = Number.isFinite(+value) ? +value : value;
    else if (key === "like")
      body.like = value
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean);
    else body[key] = SWITCHES.includes(key) || value;
  }
  if (body.kind === "full") {
    body.full = !body.template;
    delete body.kind;
  } else if (hasKinds() && !body.kind && !model().default_labels.kind) {
    body.kind = "given";
  }
  return body;
}

/** Whether the origin is still being typed, and is not worth an error yet. */
export function isOriginUnfinished() {
  const typed = byId("origin").value.trim().toLowerCase();
  return Boolean(typed) && !originsOf(model().styles).includes(typed);
}

export function offerWhatExists() {
  const { styles, label_values: values, default_labels: defaults } = model();
  const typed = byId("origin").value.trim().toLowerCase();
  const origin = typed || (byId("like").value ? undefined : defaults.origin);
  const stylesOf = (kind, of) =>
    styles.filter(
      ({ labels }) => (!hasKinds() || labels.kind === kind) && (!of || labels.origin === of),
    );
  const exists = (choice, of) => KINDS[choice].every((kind) => stylesOf(kind, of).length > 0);
  const known = originsOf(styles).includes(origin) ? origin : undefined;

  show(field("kind"), hasKinds());
  for (const radio of hasKinds() ? form.elements.kind : []) {
    radio.disabled = !radio.checked && !exists(radio.value, known);
  }
  const kind = hasKinds() ? form.elements.kind.value : "";

  show(field("origin"), Boolean(values.origin));
  const origins = originsOf(styles).filter((each) => exists(kind, each));
  byId("origins").replaceChildren(
    ...origins.map((each) => element("option", { value: titled(each) })),
  );
  showRealms(origins);
  byId("origin").placeholder = byId("like").value
    ? "As the name"
    : titled(defaults.origin ?? "any");

  const own = stylesOf(KINDS[kind][0], known);
  const traits = (label) =>
    styles.length ? own.flatMap((style) => style.traits[label] ?? []) : (values[label] ?? []);
  show(field("gender"), Boolean(values.gender));
  for (const radio of form.elements.gender) {
    radio.disabled = Boolean(radio.value) && !traits("gender").includes(radio.value);
    if (radio.disabled && radio.checked) form.elements.gender.value = "";
  }
  show(field("year"), Boolean(values.decade));
  setOptions(byId("year"), eras(traits("decade")));
  byId("year").disabled = traits("decade").length === 0;
}

const hasKinds = () => Boolean(model().label_values.kind?.includes("given"));
const originsOf = (styles) =>
  [...new Set(styles.map(({ labels }) => labels.origin).filter(Boolean))].sort();
const eras = (decades) => [["", "Any"], ...[...new Set(decades)].map((each) => [each, each])];

/** What is hidden is disabled too, so that it is not asked for. */
function show(wrapper, isShown) {
  wrapper.hidden = !isShown;
  for (const control of wrapper.querySelectorAll("input, select")) control.disabled = !isShown;
}

/** A button for each origin that can be asked for, under the heading of its realm. */
function showRealms(origins) {
  const { realms } = model();
  const button = (origin) => {
    const made = element("button", { type: "button", class: "quiet" }, titled(origin));
    made.addEventListener("click", () => {
      byId("origin").value = titled(origin);
      byId("origin").dispatchEvent(new Event("change", { bubbles: true }));
      byId("all-origins").querySelector("summary").focus(); // the buttons are made afresh
    });
    return made;
  };
  const groups = Object.entries(REALMS).map(([realm, title]) => {
    const own = origins.filter((origin) => realms[realm]?.includes(origin));
    return own.length ? element("fieldset", {}, element("legend", {}, title), ...own.map(button)) : "";
  });
  byId("realms").replaceChildren(...groups);
  byId("all-origins").hidden = !groups.some(Boolean);
}

function showOwnLabels() {
  const labels = Object.entries(model().label_values).filter(
    ([label]) => !BUILT_IN.includes(label) || (label === "kind" && !hasKinds()),
  );
  const fields = labels.map(([label, values], place) => {
    const select = element("select", { id: `label-${place}`, name: OWN + label });
    const unasked = model().default_labels[label] ?? "any";
    setOptions(select, [["", titled(unasked)], ...values.map((value) => [value, titled(value)])]);
    return element(
      "div",
      { class: "field" },
      element("label", { for: select.id }, titled(label)),
      select,
    );
  });
  byId("own-labels").replaceChildren(...fields);
}
