// Check: one name, letter by letter, or a whole table.

import { call, latestOnly } from "./api.js";
import {
  afterAPause,
  byId,
  capitalised,
  chip,
  counted,
  element,
  percent,
  redraw,
  remembered,
  setList,
  setOptions,
  setText,
  singly,
  tableRow,
  titled,
  toast,
} from "./dom.js";
import { clearErrors, sentence, showError } from "./errors.js";
import { Grid } from "./grid.js";
import { modelOptions, models, modelWithId, whyMissing } from "./server.js";
import { acceptFiles, Upload } from "./upload.js";

const TALLEST_BAR = 10; // in nats
const allowed = remembered("allowed", []);
const grid = new Grid(byId("table-grid"), { route: "screenings/grid", onChange: () => screen() });
const inWords = (verdict) => capitalised(verdict.replaceAll("-", " "));
const settings = () => ({ model: byId("check-model").value || undefined, allow: allowed.get() });
let screeningId;

const judge = latestOnly(
  async (signal) => {
    const name = byId("typed-name").value;
    const score = name.trim() && (await call("POST", "judgement", { name, ...settings() }, signal));
    clearErrors(byId("one-name"));
    byId("judgement").hidden = !score;
    if (score) showScore(score);
  },
  (error) => {
    byId("judgement").hidden = true;
    showError(byId("one-name"), error, "names");
  },
);

function showScore({ name, verdict, reason, known, percentile, letters, labels, year_origin }) {
  const rank =
    percentile === null ? "" : `more name-like than ${Math.floor(percentile)}% of rare real names`;
  const isAllowed = allowed.get().some((each) => each.toLowerCase() === name.trim().toLowerCase());
  const why = isAllowed
    ? "you have allowed it"
    : (reason ?? (known ? "a name that the model knows" : rank));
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
      const whose = label === "decade" && year_origin ? `, of ${titled(year_origin)} births` : "";
      return [element("dt", {}, titled(label)), element("dd", {}, text.join(", ") + whose)];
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
  async (signal, files) => {
    clearErrors(byId("table"));
    byId("screening").ariaBusy = byId("download-scores").disabled = true;
    if (files) await useFile(files, signal);
    setText(byId("screening-status"), grid.upload ? "Checking…" : "");
    const isReady = grid.upload && (await grid.show(signal));
    showScreening(isReady && (await grid.send("screenings", settings(), signal)));
  },
  (error) => {
    showScreening(undefined);
    showError(byId("table"), error, "upload");
  },
);

async function useFile(files, signal) {
  grid.use(undefined);
  showScreening(undefined);
  setText(byId("table-source"), "");
  const upload = await Upload.of(files);
  signal.throwIfAborted();
  grid.use(upload);
  setText(byId("table-source"), `Using ${upload.name}.`);
}

function showScreening(result) {
  setText(byId("screening-status"), "");
  byId("screening").hidden = !result;
  byId("screening").ariaBusy = byId("download-scores").disabled = false;
  if (!result) return;
  const { id, verdicts, reasons, notes, headers, flagged } = result;
  screeningId = id;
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
  const rows = flagged.map(({ score: { name }, why, cells: [number, ...cells] }) => {
    const onclick = singly(() => setAllowed([...allowed.get(), name]));
    const allow =
      name.trim() &&
      element("button", { type: "button", "aria-label": `Allow ${name}`, onclick }, "Allow");
    return tableRow("td", [number, name, sentence(why), ...cells, allow]);
  });
  const head = tableRow("th", ["Row", "Name", "Reason", ...headers.slice(1), "A real person?"]);
  const parts = [element("thead", {}, head), element("tbody", {}, ...rows)];
  redraw(byId("flagged"), parts, byId("download-scores"));
  byId("flagged").parentElement.hidden = total === 0;
}

/** The server keeps only the latest results, so one that has gone is made again. */
async function download() {
  const get = () => call("GET", `screenings/${screeningId}`);
  try {
    const blob = await get().catch(async (error) => {
      if (error.status !== 404) throw error;
      await screen();
      return get();
    });
    const name = `${grid.upload.name.replace(/\.[^.]*$/, "")}-scored.csv`;
    const href = URL.createObjectURL(blob);
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    showError(byId("table"), error, "upload");
  }
}

function setAllowed(names) {
  allowed.set([...new Set(names)]);
  showAllowed();
}

function showAllowed() {
  const without = (name) => () => setAllowed(allowed.get().filter((each) => each !== name));
  redraw(
    byId("allowed"),
    allowed.get().map((name) => chip(name, without(name))),
    byId("table-file"),
  );
  byId("allowing").hidden = allowed.get().length === 0;
  checkAgain();
}

function checkAgain() {
  judge();
  screen();
}

export function startCheck() {
  const select = byId("check-model");
  let judgedWith;
  const followModel = () => {
    const model = JSON.stringify([select.value, modelWithId(select.value)?.changed]);
    if (model !== judgedWith && (grid.upload || byId("typed-name").value)) checkAgain();
    judgedWith = model;
  };
  byId("typed-name").addEventListener(
    "input",
    afterAPause(() => judge()),
  );
  select.addEventListener("change", followModel);
  models.onChange(() => {
    const chosen = select.value;
    setOptions(select, modelOptions());
    if (chosen && chosen !== select.value) toast(whyMissing(chosen));
    followModel();
  });
  for (const id of ["one-name", "table"]) {
    byId(id).addEventListener("submit", (event) => event.preventDefault());
  }
  byId("download-scores").addEventListener("click", download);
  acceptFiles(byId("check-view"), byId("table-file"), screen);
  allowed.onChange(showAllowed);
  showAllowed();
}
