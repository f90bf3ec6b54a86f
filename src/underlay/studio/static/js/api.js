// Calls to the server.

import { locale, t } from "./locale.js";

export class Refusal extends Error {
  constructor(message, status, cause) {
    super(message, { cause });
    this.status = status;
  }
}

/** Of a refusal to sing: the voice has yet to be downloaded. */
export const lacksVoice = (refusal) => refusal.status === 409;

export async function fetchOk(method, path, body) {
  const isJson = body !== undefined && !(body instanceof FormData);
  const headers = { "Accept-Language": locale, ...(isJson && { "Content-Type": "application/json" }) };
  const options = { method, headers, body: isJson ? JSON.stringify(body) : body };
  // An edit that is on its way when the page closes still arrives.
  options.keepalive = isJson && options.body.length < 4000;
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Refusal(t("The studio is not answering. Start it again with: underlay serve"), 0);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Refusal(answer.detail, response.status, answer.arguments?.cause);
}

export async function call(method, path, body) {
  const response = await fetchOk(method, path, body);
  return response.status === 204 ? null : response.json();
}
