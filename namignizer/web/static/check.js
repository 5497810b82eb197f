// Check: one name, letter by letter, or a whole table.

import { call, latestOnly } from "./api.js";
import { acceptFiles, Choices } from "./choices.js";
import {
  afterAPause,
  byId,
  capitalised,
  counted,
  element,
  setList,
  setOptions,
  titled,
} from "./dom.js";
import { clearErrors, sentence, showError } from "./errors.js";
import { modelOptions, onModelsChanged } from "./models.js";

const TALLEST_BAR = 10; // in nats
const choices = new Choices(byId("table-choices"), { withLabels: false, onChange: () => screen() });
const inWords = (verdict) => capitalised(verdict.replaceAll("-", " "));
const percent = (share) => `${Math.round(100 * share)}%`;

const judge = latestOnly(
  async (signal) => {
    const name = byId("typed-name").value;
    const body = { name, model: byId("check-model").value };
    const score = name.trim() && (await call("POST", "judgement", body, signal));
    clearErrors(byId("one-name"));
    byId("judgement").hidden = !score;
    if (score) showScore(score);
  },
  (error) => showError(byId("one-name"), error, "names"),
);

function showScore({ verdict, reason, known, percentile, letters, labels }) {
  const rank =
    percentile === null ? "" : `more name-like than ${Math.floor(percentile)}% of rare real names`;
  const why = reason ?? (known ? "a name that the model knows" : rank);
  const word = element("span", { class: `verdict ${verdict}` }, inWords(verdict));
  byId("verdict").replaceChildren(word, " ", why && sentence(why));
  byId("letters").hidden = !letters;
  byId("chart").replaceChildren(...(letters ?? []).map(bar));
  const readings = Object.entries(verdict === "not-a-name" ? {} : (labels ?? {}));
  byId("reading-of-name").hidden = readings.length === 0;
  byId("reads-as").replaceChildren(
    ...readings.flatMap(([label, values]) => {
      const likely = values.filter((each, place) => place === 0 || each.probability >= 0.05);
      const text = likely.map((each) => `${titled(each.value)} ${percent(each.probability)}`);
      return [element("dt", {}, titled(label)), element("dd", {}, text.join(", "))];
    }),
  );
}

function bar({ letter, surprise, expected }) {
  const level = surprise < 2.5 ? "plausible" : surprise < 5 ? "unusual" : "implausible";
  const column = element("span", { class: `bar ${level}` });
  column.style.height = `${6 * Math.min(surprise / TALLEST_BAR, 1)}rem`;
  return element(
    "li",
    { title: `Expected ${expected.join(", ")}` },
    element("small", {}, surprise.toFixed(1)),
    column,
    element("span", { class: letter === "end" ? "letter end" : "letter" }, letter),
  );
}

const screen = latestOnly(
  async (signal, file) => {
    byId("screening").hidden = true;
    byId("screening-status").textContent = "Checking…";
    if (file) await choices.use(file, file.name, signal);
    const result = await choices.send("screenings", { model: byId("check-model").value }, signal);
    byId("screening-status").textContent = "";
    if (result) showScreening(result);
  },
  (error) => {
    byId("screening-status").textContent = "";
    showError(byId("table"), error, "upload");
  },
);

function showScreening({ id, verdicts, reasons, notes, headers, flagged }) {
  clearErrors(byId("table"));
  byId("screening").hidden = false;
  byId("counts").replaceChildren(
    ...Object.entries(verdicts).map(([verdict, rows]) =>
      element(
        "li",
        {},
        element("strong", { class: verdict }, rows.toLocaleString("en")),
        inWords(verdict),
      ),
    ),
  );
  const common = reasons.map(([reason, rows]) => `${reason} (${rows.toLocaleString("en")})`);
  const lines = [...(common.length ? [`Commonest reasons: ${common.join("; ")}`] : []), ...notes];
  setList(
    byId("screening-notes"),
    lines.map((line) => sentence(line)),
  );

  const total = verdicts.implausible + verdicts["not-a-name"];
  const shown = total > flagged.length ? `, of which these are the first ${flagged.length}` : "";
  byId("flagged-title").textContent = counted(total, "flagged row") + shown;
  byId("download-scores").href = `api/screenings/${id}`;
  const row = (tag, cells) =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, cell ?? "")));
  const rows = flagged.map(({ score, cells }) =>
    row("td", [score.name, score.reason, score.column, ...cells]),
  );
  byId("flagged").parentElement.hidden = total === 0;
  byId("flagged").replaceChildren(
    element("thead", {}, row("th", ["Name", "Reason", "Column", ...headers])),
    element("tbody", {}, ...rows),
  );
}

export function startCheck() {
  byId("typed-name").addEventListener(
    "input",
    afterAPause(() => judge()),
  );
  byId("check-model").addEventListener("change", () => {
    judge();
    if (choices.upload) screen();
  });
  for (const id of ["one-name", "table"]) {
    byId(id).addEventListener("submit", (event) => event.preventDefault());
  }
  acceptFiles(byId("check-view"), byId("table-file"), screen);
  onModelsChanged(() => setOptions(byId("check-model"), modelOptions()));
}
