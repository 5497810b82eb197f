// Calls to the server. A refusal is thrown as an ApiError, with the option that caused it.

const MOST_UPLOADED = 50 * 2 ** 20; // as the server has it, which would cut a larger one short

export class ApiError extends Error {
  constructor(details, status) {
    super(details.error);
    Object.assign(this, details, { status });
  }
}

export async function request(method, path, body, signal) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = isJson ? { "Content-Type": "application/json" } : {};
  const sent = isJson ? JSON.stringify(body) : body;
  let response;
  let value;
  try {
    response = await fetch(`api/${path}`, { method, headers, body: sent, signal });
    value = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new ApiError({
      error: "Namignizer does not answer. Is it still running in its terminal?",
    });
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new ApiError(value, response.status);
  return { value, headers: response.headers };
}

export const call = async (...args) => (await request(...args)).value;

export async function upload(blob, name, signal) {
  if (blob.size > MOST_UPLOADED) {
    throw new ApiError({ error: "it is larger than the limit of 50 MB", option: "upload" });
  }
  return (await call("POST", `uploads?name=${encodeURIComponent(name)}`, blob, signal)).upload;
}

/** Each run aborts the one before it, so a slow old reply never replaces a newer one. */
export function latestOnly(task, onError) {
  let controller;
  return async (...args) => {
    controller?.abort();
    controller = new AbortController();
    const { signal } = controller;
    try {
      await task(signal, ...args);
    } catch (error) {
      if (!signal.aborted) onError(error);
    }
  };
}
