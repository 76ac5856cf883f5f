// Asking the service. Whatever goes wrong becomes a `Failure` that a person can read.

const PATIENCE = 30_000; // milliseconds

export class Failure extends Error {
  /** `mayPass` says that asking again may help. `refusal` is the service's own account. */
  constructor(message, { mayPass = false, refusal = {} } = {}) {
    super(message);
    Object.assign(this, { mayPass, refusal });
  }
}

export function queryString(parameters) {
  return `?${new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null))}`;
}

export async function ask(path, parameters = {}) {
  let response;
  try {
    response = await fetch(path + queryString(parameters), { signal: AbortSignal.timeout(PATIENCE) });
  } catch {
    const message = "The service cannot be reached. Check your connection, and that lexrel is running.";
    throw new Failure(message, { mayPass: true });
  }
  const body = await response.json().catch(() => null);
  if (response.ok && body) return body;
  if (response.status < 500 && body?.detail) throw new Failure(reason(body.detail), { refusal: body });
  throw new Failure(`The service is not answering properly (status ${response.status}).`, { mayPass: true });
}

function reason(detail) {
  const text = typeof detail === "string" ? detail : detail[0].msg.replace(/^String/, "The text");
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}
