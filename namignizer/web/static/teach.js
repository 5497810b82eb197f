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
import { keepLooking, models, modelWithId, training } from "./server.js";
import { acceptFiles, Upload } from "./upload.js";

const form = byId("lesson");
const [pasted, modelName] = [byId("pasted"), byId("model-name")];
const draft = remembered("lesson", { text: "", name: "", answers: {} });
const grid = new Grid(byId("lesson-grid"), {
  route: "read/grid",
  withRoles: true,
  onChange: () => read(),
});
const addressOf = (id) => `?${new URLSearchParams({ model: id })}#invent`;
const routeOf = (id) => `models/${encodeURIComponent(id)}`;
let reading; // what was found, if the list is ready to train on
let isStarting = false;

const read = latestOnly(
  async (signal, files) => {
    showReading(undefined);
    if (files) await useFile(files, signal);
    if (grid.isPasted) draft.set({ ...draft.get(), answers: grid.answers });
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
  modelName.defaultValue = upload.name
    .split(".")[0]
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .slice(0, 40)
    .trim();
}

function usePasted(answers) {
  const text = pasted.value.trim();
  if (!grid.isPasted) {
    const other =
      grid.upload && text ? `Using the pasted list, and no longer ${grid.upload.name}.` : "";
    setText(byId("lesson-source"), other);
  }
  modelName.defaultValue = "My names";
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
  byId("tiny").hidden = !reading.is_tiny;
  const labels = Object.entries(reading.label_values).map(
    ([label, values]) =>
      `${titled(label)}: ${values.slice(0, 12).join(", ")}${values.length > 12 ? ", …" : ""}.`,
  );
  const notes = reading.notes.map((note) => sentence(note)).filter(Boolean);
  setList(byId("reading-notes"), [...labels, ...notes]);
}

async function train(replace) {
  const [name, { names }] = [modelName.value.trim().normalize(), reading];
  try {
    await grid.send("training", { name, replace });
    clearErrors(form);
    await keepLooking();
    byId("cancel").focus();
  } catch (error) {
    if (error.status !== 409 || error.option !== "name") return showError(form, error, "name");
    await keepLooking();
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
    cancelled: `Cancelled. ${name} was not saved.`,
    failed: `Could not train ${name}`,
  };
  setText(byId("training-title"), titles[state] ?? "");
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
  await keepLooking();
}

async function deleteModel(id) {
  if (!(await confirmed(`Delete the model ${id}? This cannot be undone.`, "Delete it"))) return;
  await call("DELETE", routeOf(id));
  toast(`Deleted ${id}`);
}

async function addTo({ id, label_values: values }) {
  const text = await (await call("GET", `${routeOf(id)}/list`)).text();
  const question = `Put the list of ${id} in place of what is pasted?`;
  if (pasted.value.trim() && !(await confirmed(question, "Replace it"))) return;
  const labels = Object.keys(values).filter((label) => !["gender", "decade"].includes(label));
  [pasted.value, modelName.value] = [text, id];
  draft.set({ text, name: id });
  usePasted({ header_row: 1, name_column: [1], label_column: labels });
  pasted.focus();
  pasted.scrollTop = pasted.scrollHeight;
}

function modelItem(model) {
  const { id, known_names: names, error } = model;
  const about = element(
    "span",
    { class: error ? "error" : "hint" },
    error ?? counted(names, "name"),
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
    element("span", {}, element("a", { href: addressOf(id) }, id), " ", about),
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
    if (firstLine(pasted.value) !== firstLine(draft.get().text)) grid.answers = {};
    draft.set({ ...draft.get(), text: pasted.value });
    showReading(undefined);
    readPasted();
  });
  modelName.addEventListener("input", () => draft.set({ ...draft.get(), name: modelName.value }));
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
  training.onChange(showTraining);
  models.onChange((all) => {
    const own = all.filter((model) => !model.bundled);
    redraw(byId("own-models"), own.map(modelItem), pasted);
    byId("own").hidden = own.length === 0;
    showTraining();
  });

  const { text, name, answers } = draft.get();
  pasted.value = text;
  if (text && name) modelName.value = name;
  usePasted(answers ?? {});
}
