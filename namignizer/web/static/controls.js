// Invent's controls. They show the search and change it, and say why any choice is greyed.

import { afterAPause, byId, capitalised, element, setOptions, setText, titled } from "./dom.js";
import {
  currentSearch,
  hasKinds,
  modelOf,
  OWN,
  offered,
  ownLabels,
  PAGE_DEFAULTS,
  setSearch,
  severalIn,
} from "./search.js";
import { declarations, modelOptions } from "./server.js";

// Any other option of the library's gets a control under "more", by its declaration.
const NOT_OFFERED = ["seed", "full", "top_p", "exclude", "block"];
const LABELS = {
  n: "How many",
  min_length: "Fewest letters",
  max_length: "Most letters",
  min_distance: "Edits from any real name",
  distinct: "Easy to tell apart",
  allow_known: "Let in real names",
  rude: "Let in rude real names",
};
const EXAMPLES = { pattern: "m?r*a", syllables: "2 or 2-3", template: "{given} of {place}" };
const REALMS = { today: "Today’s world", history: "History", fantasy: "Fantasy" };
const KINDS = { "": "given names", surname: "surnames", place: "places", full: "full names" };

const form = byId("search");
const field = (option) => form.querySelector(`[data-option="${CSS.escape(option)}"]`);
const radiosOf = (option) => [...field(option).querySelectorAll("input")];
let shownModel;
let typingIn; // typing in one control makes one step of history, and not one for each letter

export const lastTypedOption = () => typingIn?.closest("[data-option]").dataset.option;

export function showSearch(search) {
  const model = modelOf(search);
  const offers = offered(search);
  if (model !== shownModel) {
    shownModel = model;
    makeRealms(model, offers.allOrigins);
    makeOwnLabels(model);
  }
  setOptions(byId("model"), modelOptions());
  byId("model").value = model.id;
  for (const control of form.querySelectorAll("[id^=option-], [name^=option-]")) {
    const key = keyOf(control);
    const value = search[key] ?? (control.type === "range" ? declarations.get()[key].default : "");
    if (["radio", "checkbox"].includes(control.type)) control.checked = control.value === value;
    else if (control !== typingIn) control.value = value;
    if (search[key] && control.closest("#more")) byId("more").open = true;
  }
  const [invented, real] = radiosOf("known_only");
  invented.disabled = Boolean(search.rank || search.also_in); // Only a real name has bearers.
  real.checked ||= invented.disabled;
  showKinds(search, model, offers);
  showOrigins(search, model, offers);
  showTraits(search, model, offers);
  const part = search.template ? "the template’s first part" : "the given name";
  const hasParts = search.template || (search.kind === "full" && hasKinds(model));
  setText(byId("limits-note"), hasParts ? `Letters and lengths hold for ${part} only.` : "");
}

const keyOf = (control) => (control.name || control.id).replace("option-", "");
const explain = (option, why) => setText(field(option).querySelector(".why"), why);

function showKinds(search, model, { hasKind, whose }) {
  field("kind").hidden = !hasKinds(model);
  const lacking = Object.keys(KINDS).filter((kind) => !hasKind(kind));
  for (const radio of radiosOf("kind")) {
    radio.disabled = Boolean(search.template) || (!radio.checked && lacking.includes(radio.value));
  }
  const none = `No ${lacking.map((kind) => KINDS[kind]).join(" or ")} for ${severalIn(search.origin).length > 1 ? "one of these origins" : whose || "this model"}.`;
  explain("kind", search.template ? "The template sets the kinds." : lacking.length ? none : "");
}

function showOrigins(search, model, { allOrigins, hasOrigin }) {
  field("origin").hidden = field("also_in").hidden = !model.label_values.origin;
  const unasked = search.like ? "As the name" : titled(model.default_labels.origin ?? "any");
  byId("option-origin").placeholder = `${unasked}, or type others`;
  const options = allOrigins.filter(hasOrigin).map((origin) => new Option("", titled(origin)));
  if (byId("option-origin") !== typingIn) byId("origins").replaceChildren(...options);
  const chosen = severalIn(search.origin?.toLowerCase());
  for (const box of byId("realms").querySelectorAll("input")) {
    box.checked = chosen.includes(box.value);
    box.disabled = !box.checked && !hasOrigin(box.value);
    box.title = box.disabled ? `It has no ${KINDS[search.kind ?? ""]}` : "";
  }
}

function showTraits(search, model, { genders, decades, whose }) {
  const these = `${whose || "These"} ${KINDS[hasKinds(model) ? (search.kind ?? "") : ""]}`;
  field("gender").hidden = !model.label_values.gender;
  for (const radio of radiosOf("gender")) {
    radio.disabled = Boolean(radio.value) && !genders.includes(radio.value);
  }
  if (!genders.includes(search.gender)) radiosOf("gender")[0].checked = true;
  const only = genders.length ? `are all ${genders[0]}` : "have no gender";
  explain("gender", genders.length > 1 ? "" : `${these} ${only}.`);

  field("year").hidden = !model.label_values.decade;
  const ends = (search.year ?? "").split("-").map((year) => `${year.slice(0, 3)}0s`);
  const eras = [["", "Any"], ...decades.map((decade) => [decade, decade])];
  for (const [id, end] of [
    ["era-from", ends[0]],
    ["era-to", ends.at(-1)],
  ]) {
    setOptions(byId(id), eras);
    byId(id).value = decades.includes(end) ? end : "";
    byId(id).disabled = decades.length === 0;
  }
  explain("year", decades.length ? "" : `${these} have no dates.`);
}

function makeDeclared(declared) {
  for (const [option, { sort, help, default: usual }] of Object.entries(declared)) {
    if (field(option) || NOT_OFFERED.includes(option)) continue;
    const [id, isSwitch] = [`option-${option}`, sort === "Switch"];
    const text = LABELS[option] ?? capitalised(option.replaceAll("_", " "));
    const placeholder = EXAMPLES[option]
      ? `e.g. ${EXAMPLES[option]}`
      : (PAGE_DEFAULTS[option] ?? usual ?? "");
    const inputmode = ["Whole", "Length"].includes(sort) && "numeric";
    const parts = isSwitch
      ? [
          element(
            "label",
            { class: "check" },
            element("input", { id, type: "checkbox", value: "yes" }),
            text,
          ),
        ]
      : [
          element("label", { for: id }, text),
          element("input", { id, type: "text", placeholder, inputmode }),
        ];
    const width = isSwitch || sort === "Text" ? "field wide" : "field";
    const title = option in PAGE_DEFAULTS ? false : help;
    form
      .querySelector(".pairs")
      .append(element("div", { class: width, "data-option": option, title }, ...parts));
  }
}

function makeRealms(model, origins) {
  const pill = (value) =>
    element(
      "label",
      {},
      element("input", { type: "checkbox", value }),
      element("span", {}, titled(value)),
    );
  const realms = Object.entries(REALMS).map(([realm, title]) => {
    const own = origins.filter((origin) => model.realms[realm]?.includes(origin));
    const pills = element("div", { class: "segments pills" }, ...own.map(pill));
    return own.length ? element("details", {}, element("summary", {}, title), pills) : "";
  });
  byId("realms").replaceChildren(...realms.filter(Boolean));
}

function makeOwnLabels(model) {
  const fields = ownLabels(model).map((label) => {
    const select = element("select", { id: `option-${OWN}${label}` });
    const values = model.label_values[label].map((value) => [value, titled(value)]);
    setOptions(select, [["", titled(model.default_labels[label] ?? "any")], ...values]);
    const title = element("label", { for: select.id }, titled(label));
    return element("div", { class: "field" }, title, select);
  });
  byId("own-labels").replaceChildren(...fields);
}

/** What a control now says, as keys of the search. */
function changeFrom(control) {
  if (control.id === "model") return { model: control.value };
  if (control.closest("#realms")) {
    const others = severalIn(currentSearch().origin).filter(
      (each) => each.toLowerCase() !== control.value,
    );
    return { origin: [...others, ...(control.checked ? [titled(control.value)] : [])].join(", ") };
  }
  if (control.id.startsWith("era-")) {
    const ends = [byId("era-from").value, byId("era-to").value].filter(Boolean).sort();
    return { year: control.value && [...new Set(ends)].join("-") };
  }
  return { [keyOf(control)]: control.type === "checkbox" && !control.checked ? "" : control.value };
}

/** An origin that is still being typed is not worth an error yet. */
function isUnfinished(control) {
  if (!shownModel) return false;
  const { allOrigins } = offered(currentSearch());
  const typed = control.list ? severalIn(control.value.toLowerCase()) : [];
  return !typed.every((origin) => allOrigins.includes(origin));
}

export function startControls() {
  let isTheSameStep = false;
  const apply = (control) => {
    setSearch({ ...currentSearch(), ...changeFrom(control) }, !isTheSameStep);
    isTheSameStep = control === typingIn;
  };
  const afterTyping = afterAPause((control) => {
    if (control === typingIn && !isUnfinished(control)) apply(control);
  }, 120);
  const finishTyping = () => {
    if (typingIn) apply(typingIn);
    [typingIn, isTheSameStep] = [undefined, false];
  };
  const view = byId("invent-view");
  view.addEventListener("input", ({ target }) => {
    if (target !== typingIn) {
      const change = changeFrom(target); // before finishing shows the search, without this change
      const unsaved = typingIn && changeFrom(typingIn);
      typingIn = ["text", "search", "range"].includes(target.type) ? target : undefined;
      isTheSameStep = false;
      setSearch({ ...currentSearch(), ...unsaved, ...(typingIn ? {} : change) });
    }
    if (typingIn) afterTyping(target);
  });
  view.addEventListener("change", ({ target }) => target === typingIn && finishTyping());
  view.addEventListener("click", ({ target }) => target.closest("button") && finishTyping(), true);
  addEventListener("popstate", () => {
    typingIn = undefined;
  });
  declarations.onChange(makeDeclared);
}
