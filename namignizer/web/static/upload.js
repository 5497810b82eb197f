// A file, and the controls that say how to read it. Teach and Check each have one.

import { ApiError, call, upload } from "./api.js";
import { capitalised, element } from "./dom.js";
import { clearErrors } from "./errors.js";

const REPEATABLE = ["sheet", "name_column", "label_column"];
const LEGENDS = {
  sheet: "Which sheets or lists hold the names?",
  name_column: "Which columns hold the names?",
  label_column: "Which columns should it learn as labels, to ask for names by?",
  count_column: "Which column counts the names?",
  gender_column: "Which column holds the gender?",
  year_column: "Which column holds the year?",
};
const ENCODINGS = {
  "": "Western, or Unicode",
  cp1250: "Central European",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp932: "Japanese",
  gb18030: "Chinese",
  cp949: "Korean",
};

export class Choices {
  /** `onChange` is called when an answer changes. */
  constructor(container, { withLabels, onChange }) {
    this.container = container;
    this.withLabels = withLabels;
    container.addEventListener("change", ({ target }) => {
      if (["sheet", "encoding"].includes(target.name)) this.forgetColumns();
      onChange();
    });
  }

  async use(blob, name, signal) {
    this.clear();
    this.upload = await upload(blob, name, signal);
  }

  clear() {
    this.upload = this.columns = undefined;
    this.container.replaceChildren();
    clearErrors(this.container.closest("form"));
  }

  /** Calls the server with the answers so far. If it asks something, this returns nothing. */
  async send(path, more, signal) {
    try {
      if (!this.columns) await this.showColumns(signal);
      return await call("POST", path, { ...this.answers(), ...more }, signal);
    } catch (error) {
      if (error.option === "encoding") this.add("encoding", Object.entries(ENCODINGS));
      if (!error.choices) throw error;
      const field = this.field(error.option);
      if (field?.querySelector(":checked")) {
        throw new ApiError({ error: error.problem, option: error.option });
      }
      const none = REPEATABLE.includes(error.option) ? [] : [["none", "None of them"]];
      if (!field) this.add(error.option, [...Object.entries(error.choices), ...none]);
      clearErrors(this.container.closest("form"));
    }
  }

  answers() {
    const answers = { upload: this.upload };
    for (const { name, value } of this.container.querySelectorAll("input:checked")) {
      answers[name] = REPEATABLE.includes(name) ? [...(answers[name] ?? []), value] : value || null;
    }
    const { has_header: hasHeader, ...known } = answers;
    const suggested = this.columns?.filter((column) => column.holds_names) ?? [];
    if (String(known.name_column) === String(suggested.map((column) => column.number))) {
      delete known.name_column; // the file's other tables may have their names elsewhere
    } else if (hasHeader && known.name_column) {
      const firstCell = (number) => this.columns.find((c) => c.number === +number).examples[0];
      known.name_column = known.name_column.map(firstCell);
    }
    return known;
  }

  async showColumns(signal) {
    this.columns = await call("POST", "columns", this.answers(), signal);
    if (this.columns.length < 2) return;
    const option = (column, isChecked) => [
      column.number,
      column.header || `Column ${column.number}`,
      column.examples.join(", "),
      isChecked,
    ];
    this.add(
      "name_column",
      this.columns.map((column) => option(column, column.holds_names)),
    );
    if (this.columns.every((column) => !column.header && !column.holds_names)) {
      this.add("has_header", [["yes", "The first row heads the columns"]], "First row");
    }
    const labels = this.columns.filter((column) => column.may_be_a_label && !column.holds_names);
    if (this.withLabels && labels.length)
      this.add(
        "label_column",
        labels.map((c) => option(c, false)),
      );
  }

  forgetColumns() {
    this.columns = undefined;
    for (const field of [...this.container.children]) {
      if (!["sheet", "encoding"].includes(field.dataset.option)) field.remove();
    }
  }

  field(option) {
    return this.container.querySelector(`[data-option="${option}"]`);
  }

  /** Each option is [value, text, examples, whether it is checked]. */
  add(name, options, legend = LEGENDS[name] ?? capitalised(name)) {
    if (this.field(name)) return;
    const type = REPEATABLE.includes(name) || options.length === 1 ? "checkbox" : "radio";
    const labels = options.map(([value, text, examples = "", checked = false]) =>
      element(
        "label",
        { class: "check" },
        element("input", { type, name, value, checked }),
        element("span", {}, text, " ", element("small", {}, examples)),
      ),
    );
    const field = element(
      "fieldset",
      { class: "field", "data-option": name },
      element("legend", {}, legend),
    );
    field.append(...labels);
    this.container.append(field);
  }
}

/** Calls `onFile` with a file that is chosen in `input`, or dropped anywhere on `view`. */
export function acceptFiles(view, input, onFile) {
  input.addEventListener("change", () => input.files[0] && onFile(input.files[0]));
  view.addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    view.classList.add("dragging");
  });
  view.addEventListener("dragleave", () => view.classList.remove("dragging"));
  view.addEventListener("drop", (event) => {
    view.classList.remove("dragging");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    input.files = event.dataTransfer.files;
    onFile(input.files[0]);
  });
}
