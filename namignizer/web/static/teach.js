// Teach: read a list, train on it, and keep the models.

import { call, latestOnly } from "./api.js";
import { acceptFiles, Choices } from "./choices.js";
import { afterAPause, byId, confirmed, counted, element, setList, titled, toast } from "./dom.js";
import { clearErrors, sentence, showError } from "./errors.js";
import { allModels, onModelsChanged, refreshModels } from "./models.js";

const form = byId("lesson");
const choices = new Choices(byId("lesson-choices"), { withLabels: true, onChange: () => read() });
const addressOf = (id) => `?${new URLSearchParams({ model: id })}#invent`;
let source = "pasted"; // the option of the control that the names came from
let isRunning = false;
let pollTimer;

const read = latestOnly(
  async (signal, blob, name) => {
    byId("train").disabled = true;
    if (blob?.size === 0 && source === "pasted") {
      choices.clear();
      return showReading(undefined);
    }
    if (blob) await choices.use(blob, name, signal);
    showReading(await choices.send("read", {}, signal));
  },
  (error) => {
    showReading(undefined);
    showError(form, error, source);
  },
);

function showReading(reading) {
  byId("reading").hidden = !reading;
  byId("train").disabled = !reading;
  if (!reading) return;
  clearErrors(form);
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
  const name = byId("model-name").value.trim();
  try {
    showTraining(await call("POST", "training", { ...choices.answers(), name, replace }));
    clearErrors(form);
    byId("cancel").focus();
  } catch (error) {
    const isTaken = error.status === 409 && error.option === "name";
    const question = `You already have a model called ${name}. Replace it once the new one is trained?`;
    if (isTaken && (await confirmed(question, "Replace it"))) return train(true);
    showError(form, error, "name");
  }
}

async function followTraining(method = "GET") {
  try {
    showTraining(await call(method, "training"));
  } catch (error) {
    showTraining({ state: "failed", name: "the model", error: error.message });
  }
}

function showTraining({ state, name, progress, error }) {
  if (isRunning && state === "done") refreshModels();
  isRunning = state === "running";
  clearTimeout(pollTimer);
  if (isRunning) pollTimer = setTimeout(followTraining, 400);

  const titles = {
    running: progress ? `Training ${name}…` : `Getting ready to train ${name}…`,
    done: `${name} is ready`,
    cancelled: `Cancelled. ${name} was not saved.`,
    failed: `Could not train ${name}`,
  };
  const title = byId("training-title");
  if (title.textContent !== titles[state]) title.textContent = titles[state]; // or it is read out again
  byId("training").hidden = state === "idle";
  byId("cancel").hidden = byId("progress").hidden = !isRunning;
  byId("use-model").hidden = state !== "done";
  byId("use-model").href = addressOf(name);
  if (progress) byId("progress").value = progress.fraction;
  else byId("progress").removeAttribute("value");
  byId("samples").textContent = progress?.samples.join(", ") ?? "";
  byId("training-error").hidden = !error;
  byId("training-error").textContent = error ? sentence(error) : "";
}

async function deleteModel(id) {
  if (!(await confirmed(`Delete the model ${id}? This cannot be undone.`, "Delete it"))) return;
  try {
    await call("DELETE", `models/${encodeURIComponent(id)}`);
    if (!isRunning) byId("training").hidden = true;
    await refreshModels();
    toast(`Deleted ${id}`);
  } catch (error) {
    toast(sentence(error.pieces ?? error.message));
  }
}

function modelItem({ id, known_names: names, error }) {
  const about = element(
    "span",
    { class: error ? "error" : "hint" },
    error ?? counted(names, "name"),
  );
  const download = {
    class: "button",
    href: `api/models/${encodeURIComponent(id)}/file`,
    download: true,
  };
  const remove = { type: "button", class: "quiet", onclick: () => deleteModel(id) };
  return element(
    "li",
    { class: "toolbar" },
    element("span", {}, element("a", { href: addressOf(id) }, id), " ", about),
    element("a", { ...download, "aria-label": `Download ${id}` }, "Download"),
    element("button", { ...remove, "aria-label": `Delete ${id}` }, "Delete"),
  );
}

export function startTeach() {
  const suggestName = (name) => {
    byId("model-name").defaultValue = name
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .slice(0, 40)
      .trim();
  };
  const readPasted = afterAPause(
    () => read(new Blob([byId("pasted").value.trim()]), "your list"),
    300,
  );
  byId("pasted").addEventListener("input", () => {
    source = "pasted";
    byId("lesson-file").value = "";
    byId("train").disabled = true;
    suggestName("My names");
    readPasted();
  });
  acceptFiles(byId("teach-view"), byId("lesson-file"), (file) => {
    source = "upload";
    suggestName(file.name.split(".")[0]);
    read(file, file.name);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    train(false);
  });
  byId("cancel").addEventListener("click", () => followTraining("DELETE"));
  onModelsChanged(() => {
    const own = allModels().filter((model) => !model.bundled);
    byId("own").hidden = own.length === 0;
    byId("own-models").replaceChildren(...own.map(modelItem));
  });
  followTraining();
}
