// The open draft. The server holds the truth; every change goes there, in order, and comes back.

import { call } from "./api.js";
import { clearError, showError } from "./notices.js";

const POLL_MILLISECONDS = 100;
const RETRY_MILLISECONDS = 2000;
const WITHOUT_A_WRITER = ["ideas", "voice"];
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
const isActive = (job) => job.state === "waiting" || job.state === "running";

/**
 * Dispatches "change" whenever `draft`, `music` or `job` has changed, and "command" before anything
 * but typing may change the words.
 */
export class Session extends EventTarget {
  draft = null;
  music = null;
  job = null;
  /** Resolves to who is asked for lines, or to null for the studio's default. */
  writer = async () => null;
  #path;
  #queue = Promise.resolve();
  #closed = false;
  #unsaved = new Map();
  #otherTabs;

  constructor(id) {
    super();
    this.#path = `drafts/${encodeURIComponent(id)}`;
    this.#otherTabs = new BroadcastChannel(this.#path);
    this.#otherTabs.onmessage = () => this.refresh();
  }

  async open() {
    await this.#send("GET", "");
  }

  /** Catch up with what was done elsewhere. */
  refresh() {
    this.open().catch(() => {});
  }

  /** Have the writer loaded by the time that it is asked for. */
  warm(writer) {
    call("POST", `${this.#path}/warm?writer=${writer}`).catch(() => {});
  }

  close() {
    this.#closed = true;
    this.#otherTabs.close();
  }

  /** Whether the field holds words that the server does not have yet. */
  isUnsaved(field) {
    return this.#unsaved.has(field);
  }

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /**
   * Save what is being typed into a field. Keystrokes that come during one request go in the next,
   * and while the server is away they wait for it.
   */
  async type(field, method, route, body) {
    const isSending = this.#unsaved.has(field);
    this.#unsaved.set(field, [method, route, body]);
    if (isSending) return;
    let refusal = null;
    for (let sent; sent !== this.#unsaved.get(field); ) {
      sent = this.#unsaved.get(field);
      refusal = await this.#send(...sent).then(() => null, (error) => error);
      if (refusal?.status === 0) {
        showError(refusal);
        sent = null;
        await pause(RETRY_MILLISECONDS);
        clearError();
      }
    }
    this.#unsaved.delete(field);
    if (refusal) throw refusal;
    this.#announce();
  }

  /** The route of an edit, which the server refuses if it numbers the lines otherwise by then. */
  editRoute(gesture = "") {
    return `/edits?layout=${this.draft.layout}${gesture && `&gesture=${gesture}`}`;
  }

  edit(edit) {
    return this.command("POST", this.editRoute(), edit);
  }

  /** Resolves once the page shows the result, or the reason why there is none. */
  async command(method, route, body) {
    await this.#prepare();
    await this.#send(method, route, body).catch(showError);
  }

  /** Resolves to the job once it has ended, or to nothing if it was refused. */
  async ask(ask) {
    const route = `/jobs?layout=${this.draft.layout}`;
    const writer = WITHOUT_A_WRITER.includes(ask.ask) ? {} : { writer: await this.writer() };
    await this.#prepare();
    const job = await call("POST", this.#path + route, { ...ask, ...writer }).catch(showError);
    if (!job) return undefined;
    this.#tellOtherTabs();
    const ended = this.#follow(job);
    this.refresh();
    return ended;
  }

  cancel() {
    return call("DELETE", `jobs/${this.job.id}`).catch(showError);
  }

  /** The full path of a route, given once all that was typed has been saved. */
  async pathTo(route) {
    await this.#settled();
    return this.#path + route;
  }

  async #prepare() {
    clearError();
    this.dispatchEvent(new Event("command"));
    await this.#settled();
  }

  async #settled() {
    for (let queue; queue !== this.#queue; await pause(0)) await (queue = this.#queue);
  }

  #send(method, route, body) {
    const sent = this.#queue.then(async () => {
      try {
        await this.#show(await call(method, this.#path + route, body));
      } catch (error) {
        // A brief is saved in part, and a conflict means that this page is out of date.
        if (error.status && method !== "GET") await this.#show(await call("GET", this.#path));
        throw error;
      } finally {
        if (method !== "GET") this.#tellOtherTabs();
      }
    });
    this.#queue = sent.catch(() => {});
    return sent;
  }

  async #show(draft) {
    if (draft.layout !== this.draft?.layout) this.music = await call("GET", `${this.#path}/music`);
    this.draft = draft;
    if (draft.job && !this.job) this.#follow(draft.job);
    this.#announce();
  }

  async #follow(job) {
    if (this.job?.id === job.id) return undefined;
    try {
      for (this.job = job; isActive(this.job) && !this.#closed; ) {
        this.#announce();
        await pause(POLL_MILLISECONDS);
        const next = await call("GET", `jobs/${job.id}`);
        if (!isActive(next) || next.written.length > this.job.written.length) await this.open();
        this.job = next;
      }
      if (this.job.error) showError(new Error(this.job.error));
      return this.job;
    } catch (error) {
      if (!this.#closed) showError(error);
      return undefined;
    } finally {
      this.job = null;
      this.#announce();
    }
  }

  #tellOtherTabs() {
    if (!this.#closed) this.#otherTabs.postMessage("changed");
  }

  #announce() {
    if (!this.#closed) this.dispatchEvent(new Event("change"));
  }
}
