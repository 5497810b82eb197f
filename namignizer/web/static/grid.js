// A file as a grid, marked as it will be read. Clicking corrects that. Teach and Check each have one.

import { ApiError } from "./api.js";
import { element, redraw, setOptions, toast } from "./dom.js";
import { sentence } from "./errors.js";

const NAMES = "name_column";
const ROLES = {
  "": "Not used",
  count_column: "Count",
  gender_column: "Gender",
  year_column: "Year",
  label_column: "Label",
};
const ENCODINGS = {
  "": "As guessed",
  "utf-8": "Unicode",
  cp1252: "Western",
  cp1250: "Central European",
  cp1257: "Baltic",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp874: "Thai",
  cp932: "Japanese",
  gb18030: "Chinese",
  big5: "Chinese, traditional",
  cp949: "Korean",
};
const WAYS_TO_ANSWER = {
  [NAMES]: "Tick the columns of names",
  sheet: "Tick those that hold the names",
};

const letterOf = (index) =>
  (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

export class Grid {
  /** `route` gives the grid. `onChange` is called when the user has corrected something. */
  constructor(container, { route, withRoles, onChange }) {
    Object.assign(this, { container, route, withRoles, onChange });
    this.use(undefined);
  }

  use(upload, answers = {}, isPasted = false) {
    Object.assign(this, { upload, answers, isPasted, shown: undefined });
    this.container.hidden ||= !isPasted || !upload;
  }

  send(path, more, signal) {
    return this.upload.send(path, { ...this.answers, ...more }, signal);
  }

  /** Shows the file, and returns whether it can be read without a further answer. */
  async show(signal) {
    try {
      this.file = await this.send(this.route, {}, signal);
    } catch (error) {
      if (!signal.aborted) {
        this.container.hidden =
          this.isPasted || !(this.answers.encoding || error.option === "encoding");
        redraw(this.container, [this.encodingField()]);
      }
      throw error;
    }
    this.draw();
    const { problem } = this.file;
    if (problem && !problem.choices) throw new ApiError(problem);
    return !problem;
  }

  answer(answers) {
    Object.assign(this.answers, answers);
    this.onChange();
  }

  draw() {
    const { sheets, problem, set_aside: setAside, is_text: isText } = this.file;
    const sheet =
      sheets.find(({ choice }) => choice === this.shown) ??
      sheets.find((each) => each.is_read) ??
      sheets[0];
    const hasHeaderRow = sheet && !sheet.fixed_header;
    const hint = `Grey cells are not used.${hasHeaderRow ? " Click a row’s number to make it the header, or to undo that." : ""}`;
    const scrolled = this.container.querySelector(".scroll")?.scrollLeft ?? 0;
    this.container.hidden = false;
    const parts = [
      problem?.choices && this.question(problem),
      (sheets.length > 1 || problem?.option === "sheet") && this.sheetsField(sheet),
      sheet && this.table(sheet),
      sheet &&
        element("p", { class: "notes" }, hint, sheet.has_more ? " These are the first rows." : ""),
      hasHeaderRow && sheet.rows.length > 4 && this.headerField(sheet),
      setAside.length &&
        element("p", { class: "notes" }, `Set aside: ${setAside.slice(0, 12).join(" · ")}`),
      isText && !this.isPasted && this.encodingField(),
    ];
    redraw(this.container, parts.filter(Boolean));
    this.container.querySelector(".scroll")?.scrollTo(scrolled, 0);
  }

  /** Most are answered in the grid itself. The others get a button for each answer. */
  question({ problem, option, choices }) {
    const isOfSheets = option === "sheet";
    const hasGuess = isOfSheets && this.file.sheets.some((sheet) => sheet.is_read);
    const isInTheGrid = option in WAYS_TO_ANSWER && !hasGuess && Object.keys(choices).every(Number);
    const text = sentence(problem) + (isInTheGrid ? ` ${WAYS_TO_ANSWER[option]}.` : "");
    const isOfColumns = option.endsWith("_column");
    const answers = Object.entries(choices).map(([value, title]) => [
      value,
      isOfColumns ? `Column ${letterOf(value - 1)}` : title,
    ]);
    if (isOfColumns && option !== NAMES)
      answers.push([option === "label_column" ? [] : "none", "None of them"]);
    const button = ([value, title]) => {
      const onclick = () => this.answer({ [option]: option === "header_row" ? +value : value });
      return element("button", { type: "button", onclick }, title);
    };
    const buttons = isInTheGrid ? [] : answers.map(button);
    return element(
      "div",
      { class: "notice toolbar", role: "status" },
      element("span", {}, text),
      ...buttons,
    );
  }

  sheetsField(shown) {
    const { sheets } = this.file;
    const item = (sheet) => {
      const onchange = ({ target }) => {
        const chosen = sheets.filter((each) => (each === sheet ? target.checked : each.is_read));
        sheet.is_read = target.checked;
        this.shown = target.checked ? sheet.choice : undefined;
        const { encoding, header_row, sheet: _, ...ofColumns } = this.answers;
        if (Object.keys(ofColumns).length) toast("The sheets changed, so check the columns again.");
        this.answers = { encoding, header_row };
        this.answer({ sheet: chosen.map(({ choice }) => choice) });
      };
      const onclick = () => {
        this.shown = sheet.choice;
        this.draw();
      };
      const box = {
        type: "checkbox",
        checked: sheet.is_read,
        "aria-label": `Read ${sheet.title}`,
        onchange,
      };
      const tab = {
        type: "button",
        class: "quiet",
        "aria-pressed": String(sheet === shown),
        onclick,
      };
      return element("span", {}, element("input", box), element("button", tab, sheet.title));
    };
    const legend = element("legend", {}, this.file.is_text ? "Lists to read" : "Sheets to read");
    return element(
      "fieldset",
      { class: "field sheets", "data-option": "sheet" },
      legend,
      ...sheets.map(item),
    );
  }

  table(sheet) {
    const { rows, fixed_header: fixed } = sheet;
    const width = Math.max(fixed?.length ?? 0, ...rows.map(({ cells }) => cells.length));
    const columns = [...Array(width).keys()];
    const line = (start, cells, tag, isUsed) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, start),
        ...columns.map((at) =>
          element(tag, { class: isUsed(at) ? (sheet.roles[at] ?? "") : "aside" }, cells[at] ?? ""),
        ),
      );
    const row = ({ place, number, cells, is_header: isHeader, used }) => {
      const onclick = () => this.setHeaderRow(sheet, isHeader ? 0 : place);
      const label = `Row ${number} is the header`;
      const button = {
        type: "button",
        class: "quiet",
        "aria-label": label,
        "aria-pressed": String(isHeader),
        tabindex: place > rows[0].place + 14 ? -1 : 0, // A keyboard has the field below instead.
        onclick,
      };
      const start = fixed ? number : element("button", button, number);
      return line(start, cells, isHeader ? "th" : "td", (at) => isHeader || used.includes(at));
    };
    const heads = columns.map((at) => this.columnHead(sheet, at, width));
    return element(
      "section",
      { class: "scroll", tabindex: 0, "aria-label": "The file’s first rows" },
      element(
        "table",
        { class: "grid" },
        element("thead", {}, element("tr", {}, element("td"), ...heads)),
        element(
          "tbody",
          {},
          fixed?.length ? line("", fixed, "th", () => true) : "",
          ...rows.map(row),
        ),
      ),
    );
  }

  /** Each sheet has its own. */
  setHeaderRow(sheet, row) {
    const others = typeof this.answers.header_row === "object" ? this.answers.header_row : {};
    this.answer({ header_row: { ...others, [sheet.title]: row } });
  }

  headerField(sheet) {
    const id = `${this.container.id}-header`;
    const onchange = ({ target }) =>
      this.setHeaderRow(sheet, Math.max(Math.floor(+target.value), 0) || 0);
    const attributes = { id, value: sheet.header_row, "aria-label": "Header row", onchange };
    return element(
      "div",
      { class: "field inline", "data-option": "header_row" },
      element("label", { for: id }, "Header row, or 0 for none"),
      element("input", { type: "text", inputmode: "numeric", size: 5, ...attributes }),
    );
  }

  columnHead(sheet, at, width) {
    const [role, letter] = [sheet.roles[at] ?? "", letterOf(at)];
    const isTicked = role === NAMES || (sheet.is_read && this.answers[NAMES]?.includes(at + 1));
    const box = element("input", {
      type: "checkbox",
      checked: Boolean(isTicked),
      disabled: !sheet.is_read,
      "aria-label": `Column ${letter} holds names`,
      onchange: () => this.setRole(sheet, at, box.checked ? NAMES : ""),
    });
    const select = element("select", {
      "aria-label": `What column ${letter} holds`,
      onchange: () => this.setRole(sheet, at, select.value),
    });
    setOptions(select, Object.entries(ROLES));
    select.value = role;
    const hasSelect =
      this.withRoles && sheet.is_read && !isTicked && Object.keys(sheet.roles).length;
    const label = element(
      "label",
      { class: "check" },
      box,
      width > 1 ? `${letter}: names` : "Names",
    );
    return element("th", { scope: "col" }, label, hasSelect ? select : "");
  }

  /** Only the roles that this changes are answered. The reader goes on guessing the others. */
  setRole(sheet, at, role) {
    const roles = { ...sheet.roles };
    for (const number of this.answers[NAMES] ?? []) roles[number - 1] = NAMES;
    const changed = [roles[at], role].filter(Boolean);
    roles[at] = role;
    sheet.roles = roles;
    const answerFor = (option) => {
      const numbers = Object.keys(roles)
        .filter((each) => roles[each] === option)
        .map((each) => +each + 1);
      if ([NAMES, "label_column"].includes(option)) return numbers;
      return option === role ? at + 1 : "none";
    };
    this.answer(Object.fromEntries(changed.map((option) => [option, answerFor(option)])));
  }

  encodingField() {
    const id = `${this.container.id}-encoding`;
    const select = element("select", {
      id,
      "aria-label": "Encoding",
      onchange: () => this.answer({ encoding: select.value || null }),
    });
    setOptions(select, Object.entries(ENCODINGS));
    select.value = this.answers.encoding ?? "";
    return element(
      "div",
      { class: "field inline", "data-option": "encoding" },
      element("label", { for: id }, "Encoding"),
      select,
    );
  }
}
