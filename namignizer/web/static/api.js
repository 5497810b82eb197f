// Calls to the server. A refusal is thrown as an ApiError, with the option that caused it.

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
    const isJsonReply = response.headers.get("Content-Type") === "application/json";
    value = await (isJsonReply ? response.json() : response.blob());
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
