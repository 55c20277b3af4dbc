import type { Frame, Page, Request, Response } from 'playwright-core';
import type { RequestFact } from '../evidence.js';

/** The same request this many times is a poll, and waiting for its end would be waiting for ever. */
const POLL_REPEATS = 3;
const CACHE_BUSTER = /\b(?:\d{10,}|0\.\d{6,})\b/g;

export interface TrafficOptions {
  /** Whether to record a request without waiting for it. */
  passive?: (request: RequestFact) => boolean;
  onRequest?: (request: RequestFact) => void;
}

/** A page's requests, and how long it has been since any mattered. */
export class Traffic {
  requests: RequestFact[] = [];
  #lastActivity = performance.now();
  readonly #facts = new WeakMap<Request, RequestFact>();
  readonly #awaited = new Map<Request, number>();
  readonly #polls = new Map<Request, number>();
  readonly #repeats = new Map<string, number>();

  readonly #onRequest = (request: Request): void => {
    const [method, url, resourceType] = [request.method(), request.url(), request.resourceType()];
    if (/^(?:blob|data):/.test(url)) return;
    const fact: RequestFact = { method, url, resourceType, status: null };
    this.requests.push(fact);
    this.#facts.set(request, fact);
    this.options.onRequest?.(fact);
    if (this.options.passive?.(fact)) return;

    const key = `${method} ${url.replace(CACHE_BUSTER, '')} ${request.postData?.() ?? ''}`;
    const repeats = (this.#repeats.get(key) ?? 0) + 1;
    this.#repeats.set(key, repeats);
    if (repeats > POLL_REPEATS && resourceType !== 'document')
      this.#polls.set(request, performance.now());
    else this.#awaited.set(request, this.touch());
  };

  readonly #onResponse = (response: Response): void => {
    const request = response.request();
    const fact = this.#facts.get(request);
    if (!fact) return;
    fact.status = response.status();
    const headers = response.headers?.() ?? {};
    const staysOpen =
      /^(?:eventsource|media)$/.test(fact.resourceType) ||
      /^(?:text\/event-stream|multipart\/x-mixed-replace)/.test(headers['content-type'] ?? '');
    // Chromium never reports the end of a response whose body the page does not read.
    const unread =
      fact.resourceType === 'fetch' && (fact.status >= 400 || 'content-length' in headers);
    if (staysOpen || unread) this.#onEnd(request);
  };

  readonly #onFailure = (request: Request): void => {
    const fact = this.#facts.get(request);
    if (fact) fact.failure = request.failure?.()?.errorText ?? 'a network error';
    this.#onEnd(request);
  };

  readonly #onEnd = (request: Request): void => {
    this.#polls.delete(request);
    if (this.#awaited.delete(request)) this.touch();
  };

  /** Requests of a frame that is gone are never heard of again. */
  readonly #onDetached = (frame: Frame): void => {
    for (const request of this.#awaited.keys()) {
      if (!request.serviceWorker() && request.frame() === frame) this.#onEnd(request);
    }
  };

  constructor(
    private readonly page: Page,
    private readonly options: TrafficOptions = {},
  ) {
    this.#listen('on');
  }

  #listen(method: 'on' | 'off'): void {
    const listen = this.page[method].bind(this.page) as Page['on'];
    listen('request', this.#onRequest);
    listen('response', this.#onResponse);
    listen('requestfailed', this.#onFailure);
    listen('requestfinished', this.#onEnd);
    listen('framedetached', this.#onDetached);
  }

  /** Restarts the quiet period. */
  touch(): number {
    return (this.#lastActivity = performance.now());
  }

  /** Zero while a request is in flight. */
  quietForMs(): number {
    return this.#awaited.size > 0 ? 0 : performance.now() - this.#lastActivity;
  }

  /** Requests that have been open for at least `ms`, oldest first. */
  openFor(ms: number): RequestFact[] {
    return [...this.#awaited, ...this.#polls]
      .filter(([, started]) => performance.now() - started >= ms)
      .flatMap(([request]) => this.#facts.get(request) ?? []);
  }

  /** Hands over what was recorded, and starts afresh. */
  take(): RequestFact[] {
    const taken = this.requests.map((request) => ({ ...request }));
    this.requests = [];
    this.#awaited.clear();
    this.#polls.clear();
    this.#repeats.clear();
    return taken;
  }

  detach(): void {
    this.#listen('off');
  }
}
