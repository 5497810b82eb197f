// An error as a sentence, beside the control that caused it.

import { capitalised, element } from "./dom.js";

// The library names an option by its keyword. These are the page's words for those with no label.
const WORDS = {
  known_only: "“Real”",
  full: "“Full name”",
  header_row: "the header row",
  gender_column: "the column of genders",
  year_column: "the column of years",
  labels: "label",
  model: "model",
  name: "name",
  upload: "file",
  flag_rate: "a flag rate of",
  name_column: "the columns of names",
  count_column: "the column of counts",
  label_column: "label",
  sheet: "the choice of sheets",
  encoding: "encoding",
};

const fieldFor = (option, root) => root.querySelector(`[data-option="${CSS.escape(option)}"]`);

/** A message is text, or the server's pieces of it, some of which stand for an option. */
export function sentence(message, root = document) {
  const words = ({ text, option, is_aside: isAside }) => {
    if (isAside) return "";
    if (!option) return text;
    const label = fieldFor(option, root)?.querySelector("label, legend")?.textContent;
    return WORDS[option] ?? `“${label?.trim() ?? option.replaceAll("_", " ")}”`;
  };
  const text = (Array.isArray(message) ? message.map(words).join("") : message).trim();
  return text && capitalised(text) + (/[.?]$/.test(text) ? "" : ".");
}

/** Beside its own control, a message need not be headed by the control's name. */
function withoutHeading(pieces) {
  const [first, second, ...rest] = pieces;
  if (!first.option || !second?.text.startsWith(": ")) return pieces;
  return [{ text: second.text.slice(2) }, ...rest];
}

export function clearErrors(root) {
  for (const error of root.querySelectorAll(".error.shown")) error.remove();
  for (const control of root.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/** `fallback` is the option to blame if the error names none that `root` has a control for. */
export function showError(root, error, fallback) {
  clearErrors(root);
  const pieces = error.pieces ?? [{ text: error.message }];
  const fields = [error.option, fallback].map((option) => option && fieldFor(option, root));
  const field = fields.find((each) => each && !each.closest("[hidden]:not(.view)"));
  const id = `${root.id}-error`;
  const text = sentence(field ? withoutHeading(pieces) : pieces, root);
  const line = element("p", { id, class: "error shown wide", role: "alert" }, text);
  if (!field) return root.prepend(line);
  field.append(line);
  field.closest("details")?.setAttribute("open", "");
  for (const control of field.querySelectorAll("input, select, textarea")) {
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", id);
  }
}
