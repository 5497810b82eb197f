// Teach: read a list, train on it, and keep the models.

import { call, latestOnly } from "./api.js";
import {
  afterAPause,
  byId,
  confirmed,
  counted,
  element,
  redraw,
  remembered,
  setList,
  setText,
  singly,
  titled,
  toast,
} from "./dom.js";
import { clearErrors, sentence, showError } from "./errors.js";
import { Grid } from "./grid.js";
import { look, models, modelWithId, training } from "./server.js";
import { acceptFiles, Upload } from "./upload.js";

const form = byId("lesson");
const [pasted, modelName] = [byId("pasted"), byId("model-name")];
const draft = remembered("lesson", { text: "", name: "", answers: {} }); // and `file`, `addTo`
const change = (changes) => draft.set({ ...draft.get(), ...changes });
const grid = new Grid(byId("lesson-grid"), {
  route: "read/grid",
  withRoles: true,
  onChange: () => read(),
});
const addressOf = (id) => `?${new URLSearchParams({ model: id })}#invent`;
const routeOf = (id) => `models/${encodeURIComponent(id)}`;
let reading; // what was found, if the list is ready to train on
let isStarting = false;
let addingTo; // the id of a model that is to get more names
let lastRun = {};

const read = latestOnly(
  async (signal, files) => {
    showReading(undefined);
    if (files) await useFile(files, signal);
    if (grid.isPasted) change({ answers: grid.answers });
    clearErrors(form);
    if (grid.upload && (await grid.show(signal))) showReading(await grid.send("read", {}, signal));
  },
  (error) => showError(form, error, grid.isPasted ? "pasted" : "upload"),
);

async function useFile(files, signal) {
  grid.use(undefined);
  setText(byId("lesson-source"), "");
  const upload = await Upload.of(files);
  signal.throwIfAborted();
  grid.use(upload);
  const other = pasted.value.trim()
    ? ", and not the pasted list. Type in that to go back to it"
    : "";
  setText(byId("lesson-source"), `Using ${upload.name}${other}.`);
  change({ file: upload.name });
  suggestName(
    upload.name
      .split(".")[0]
      .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
      .slice(0, 40)
      .trim(),
  );
}

/** Another list is another model, and must not take the last one's name. */
function suggestName(name) {
  modelName.value = addingTo ?? name;
  change({ name: modelName.value });
}

function usePasted(answers) {
  const text = pasted.value.trim();
  if (!grid.isPasted) {
    const other =
      grid.upload && text ? `Using the pasted list, and no longer ${grid.upload.name}.` : "";
    setText(byId("lesson-source"), other);
  }
  change({ file: undefined });
  grid.use(text && new Upload(new Blob([text]), "your list"), text ? answers : {}, true);
  read();
}

function showReading(found) {
  reading = found;
  byId("reading").hidden = !reading;
  if (!reading) return;
  byId("reading-title").textContent = `Found ${counted(reading.names, "name")}`;
  const more = reading.names > reading.examples.length ? ", …" : "";
  byId("reading-examples").textContent = reading.examples.join(", ") + more;
  byId("tiny").hidden = !reading.is_tiny || Boolean(addingTo);
  askForLabels();
  const labels = Object.entries(reading.label_values).map(
    ([label, values]) =>
      `${titled(label)}: ${values.slice(0, 12).join(", ")}${values.length > 12 ? ", …" : ""}.`,
  );
  const notes = reading.notes.map((note) => sentence(note)).filter(Boolean);
  setList(byId("reading-notes"), [...labels, ...notes]);
}

/** Added names need a group, unless their own headings give one. What was typed stays. */
function askForLabels() {
  const values = modelWithId(addingTo)?.label_values ?? {};
  const typed = addedLabels();
  const asked = Object.keys(values).filter(
    (each) => each !== "decade" && !reading.label_values[each],
  );
  const fields = asked.map((label, place) => {
    const [id, list] = [`added-${place}`, `added-values-${place}`];
    const placeholder = `e.g. ${values[label].slice(0, 3).join(", ")}`;
    const attributes = { id, list, placeholder, "data-label": label, value: typed[label] ?? "" };
    return element(
      "div",
      { class: "field", "data-option": `added-${label}` },
      element("label", { for: id }, `Their ${label}`),
      element("input", { type: "text", ...attributes }),
      element("datalist", { id: list }, ...values[label].map((value) => new Option("", value))),
    );
  });
  redraw(byId("added-labels"), fields);
}

function addedLabels() {
  const filled = [...byId("added-labels").querySelectorAll("input")].filter((each) =>
    each.value.trim(),
  );
  return Object.fromEntries(filled.map((each) => [each.dataset.label, each.value.trim()]));
}

function setAddingTo(id) {
  addingTo = id;
  change({ addTo: id });
  byId("adding").hidden = !id;
  byId("adding-title").textContent = `Paste or drop the names to add to ${id}. It keeps its own.`;
}

async function train(replace) {
  const [name, { names }] = [modelName.value.trim().normalize(), reading];
  const lacking = [...byId("added-labels").querySelectorAll("input")].find(
    (each) => each.dataset.label !== "gender" && !each.value.trim(),
  );
  if (lacking) {
    const message = `Say which ${lacking.dataset.label} these names are of`;
    return showError(form, { message }, `added-${lacking.dataset.label}`);
  }
  const added = addingTo && { add_to: addingTo, added_labels: addedLabels() };
  try {
    await grid.send("training", { name, replace: replace || name === addingTo, ...added });
    clearErrors(form);
    await look();
    byId("cancel").focus();
  } catch (error) {
    if (error.status !== 409 || error.option !== "name") return showError(form, error, "name");
    await look();
    const old = modelWithId(name) ? `, of ${counted(modelWithId(name).known_names, "name")}` : "";
    const question = `You already have a model called ${name}${old}. Replace it with one of ${counted(names, "name")}, once that is trained?`;
    if (await confirmed(question, "Replace it")) await train(true);
  }
}

function showTraining() {
  const { state, name, progress, error } = training.get();
  const titles = {
    running: progress ? `Training ${name}…` : `Getting ready to train ${name}…`,
    done: modelWithId(name) && `${name} is ready`,
    cancelled: `Cancelled. ${modelWithId(name) ? `Your earlier ${name} is as it was.` : "Nothing was saved."}`,
    idle:
      lastRun.state === "running" &&
      `Namignizer was restarted before ${lastRun.name} was ready. Train it again.`,
    failed: `Could not train ${name}`,
  };
  if (state !== "idle") lastRun = { state, name };
  setText(byId("training-title"), titles[state] || "");
  byId("training").hidden = !titles[state];
  byId("cancel").hidden = byId("progress").hidden = state !== "running";
  byId("use-model").hidden = state !== "done";
  byId("use-model").href = addressOf(name);
  if (progress) byId("progress").value = progress.fraction;
  else byId("progress").removeAttribute("value");
  setText(byId("samples"), progress?.samples.join(", ") ?? "");
  setText(byId("training-error"), error ? sentence(error) : "");
}

/** Does something at the server, and shows what came of it. */
async function attempt(action) {
  await action().catch((error) => toast(sentence(error.pieces ?? error.message)));
  await look();
}

async function deleteModel(id) {
  if (!(await confirmed(`Delete the model ${id}? This cannot be undone.`, "Delete it"))) return;
  await call("DELETE", routeOf(id));
  toast(`Deleted ${id}`);
}

async function addTo({ id }) {
  const question = "Clear what is pasted, to make room for the new names?";
  if (pasted.value.trim() && !(await confirmed(question, "Clear it"))) return;
  setAddingTo(id);
  suggestName(id);
  pasted.value = "";
  change({ text: "" });
  usePasted({});
  pasted.focus();
}

function modelItem(model) {
  const { id, known_names: names, error } = model;
  const about = element(
    "span",
    { class: error ? "error" : "hint" },
    error ? `This model cannot be opened: ${error}.` : counted(names, "name"),
  );
  const link = (text, what, label) =>
    element(
      "a",
      { class: "button", href: `api/${routeOf(id)}/${what}`, download: true, "aria-label": label },
      text,
    );
  const button = (text, label, action) =>
    element(
      "button",
      { type: "button", "aria-label": label, onclick: singly(() => attempt(action)) },
      text,
    );
  const withList = [
    button("Add names", `Add names to ${id}`, () => addTo(model)),
    link("List", "list", `Download the list of ${id}`),
  ];
  return element(
    "li",
    { class: "toolbar" },
    element("span", {}, error ? id : element("a", { href: addressOf(id) }, id), " ", about),
    ...(error ? [] : withList),
    link("Model", "file", `Download ${id}`),
    button("Delete", `Delete ${id}`, () => deleteModel(id)),
  );
}

export function startTeach() {
  const readPasted = afterAPause(() => usePasted(grid.isPasted ? grid.answers : {}), 300);
  const firstLine = (text) => text.trim().split("\n", 1)[0];
  pasted.addEventListener("input", () => {
    // A list that starts otherwise is another list, with its own columns.
    const isAnother = firstLine(pasted.value) !== firstLine(draft.get().text) || !grid.isPasted;
    if (isAnother) grid.answers = {};
    if (isAnother && (!grid.isPasted || modelWithId(modelName.value))) suggestName("My names");
    change({ text: pasted.value });
    showReading(undefined);
    readPasted();
  });
  modelName.addEventListener("input", () => change({ name: modelName.value }));
  acceptFiles(byId("teach-view"), byId("lesson-file"), read);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isStarting || !reading) return;
    isStarting = true;
    await train(false);
    isStarting = false;
  });
  byId("train").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  byId("cancel").addEventListener(
    "click",
    singly(() => attempt(() => call("DELETE", "training"))),
  );
  byId("stop-adding").addEventListener("click", () => {
    setAddingTo(undefined);
    suggestName("My names");
    showReading(reading);
  });
  training.onChange(showTraining);
  models.onChange((all) => {
    const own = all.filter((model) => !model.bundled);
    redraw(byId("own-models"), own.map(modelItem), pasted);
    byId("own").hidden = own.length === 0;
    if (addingTo && !modelWithId(addingTo)) setAddingTo(undefined);
    showReading(reading);
    showTraining();
  });

  const { text, name, answers, file, addTo: earlier } = draft.get();
  [pasted.value, modelName.value] = [text, name || "My names"];
  setAddingTo(earlier);
  // A browser keeps no file over a reload, and an older pasted list must not take its place.
  if (file) setText(byId("lesson-source"), `The page was reloaded, so choose ${file} again.`);
  else usePasted(answers ?? {});
}
