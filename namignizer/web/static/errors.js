// An error as a sentence, beside the control that caused it.

import { byId, capitalised, element } from "./dom.js";

// The library names an option by its keyword. These are the page's words for those with no label.
const WORDS = {
  allow_known: "Real",
  known_only: "Real",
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

export function sentence(message, root = document) {
  const plain = message.replace(", unless --sheet asks", "");
  const text = plain.replace(/`(\w+)`|--(flag-rate)\b/g, (_, keyword, flag) => {
    const option = keyword ?? flag.replace("-", "_");
    const label = fieldFor(option, root)?.querySelector("label, legend")?.textContent;
    return WORDS[option] ?? `“${label?.trim() ?? option.replaceAll("_", " ")}”`;
  });
  return capitalised(text) + (/[.?]$/.test(text) ? "" : ".");
}

export function clearErrors(root) {
  for (const error of root.querySelectorAll(".field > .error, [data-option] > .error"))
    error.remove();
  for (const control of root.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
  byId("trouble").hidden = true;
}

/** `fallback` is the option to blame if the error names none that `root` has a control for. */
export function showError(root, error, fallback) {
  clearErrors(root);
  const fields = [error.option, fallback].map((option) => option && fieldFor(option, root));
  const field = fields.find((each) => each && !each.closest("[hidden]"));
  if (!field) {
    byId("trouble").textContent = sentence(error.message, root);
    byId("trouble").hidden = false;
    return;
  }
  const id = `${root.id}-error`;
  const text = sentence(error.message.replace(/^`\w+`: /, ""), root);
  field.append(element("p", { id, class: "error", role: "alert" }, text));
  field.closest("details")?.setAttribute("open", "");
  for (const control of field.querySelectorAll("input, select, textarea")) {
    control.setAttribute("aria-invalid", "true");
    control.setAttribute("aria-describedby", id);
  }
}
