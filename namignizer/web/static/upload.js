// A user's file. The page keeps its bytes, so it can send them again when the server has lost them.

import { ApiError, call } from "./api.js";

const MOST_BYTES = 50 * 2 ** 20; // as the server has it, which would cut a larger one short

const refusal = (error) => new ApiError({ error, option: "upload" });

export class Upload {
  constructor(blob, name) {
    Object.assign(this, { blob, name });
  }

  /** The bytes are copied now, since the file may be edited later. */
  static async of(files) {
    const [file] = files;
    if (files.length > 1)
      throw refusal(`that was ${files.length} files, and none was read. Give one`);
    if (file.size > MOST_BYTES) throw refusal(`${file.name} is larger than the limit of 50 MB`);
    try {
      return new Upload(new Blob([await file.arrayBuffer()]), file.name);
    } catch {
      throw refusal(`${file.name} cannot be read. If it is a folder, give a file that is in it`);
    }
  }

  async send(path, body, signal) {
    const isFresh = !this.id;
    const address = `uploads?name=${encodeURIComponent(this.name)}`;
    this.id ??= (await call("POST", address, this.blob, signal)).upload;
    try {
      return await call("POST", path, { ...body, upload: this.id }, signal);
    } catch (error) {
      if (isFresh || error.status !== 404 || error.option !== "upload") throw error;
      this.id = undefined;
      return this.send(path, body, signal);
    }
  }
}

/** Calls `onFiles` with the files that are chosen in `input`, or dropped while `view` is shown. */
export function acceptFiles(view, input, onFiles) {
  input.addEventListener("change", () => {
    if (input.files.length) onFiles([...input.files]);
    input.value = ""; // or choosing the same file again would be no change
  });
  addEventListener("dragover", (event) => {
    if (view.hidden || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    view.classList.add("dragging");
  });
  addEventListener("dragleave", () => view.classList.remove("dragging"));
  addEventListener("drop", (event) => {
    view.classList.remove("dragging");
    if (view.hidden || !event.dataTransfer.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
}
