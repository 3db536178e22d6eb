import { expect } from 'vitest';
import { checkReply } from './replies.ts';

/* eslint-disable @typescript-eslint/no-explicit-any -- tests look into replies freely */
export interface Reply {
  status: number;
  headers: Headers;
  body: any;
  text: string;
}

/** Calls the API over HTTP as one caller. Paths are below `/api`. */
export class Client {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
    /** The caller's own user id. */
    readonly id = '',
  ) {}

  async send(
    method: string,
    path: string,
    body?: unknown,
    headers: Record<string, string> = {},
  ): Promise<Reply> {
    const response = await fetch(`${this.url}/api${path}`, {
      method,
      headers: {
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...this.headers,
        ...headers,
      },
      body:
        typeof body === 'string' || body instanceof Uint8Array || body === undefined
          ? body
          : JSON.stringify(body),
    });
    const text = await response.text();
    checkReply(method, response, text);
    const isJson = /[/+]json/.test(response.headers.get('content-type') ?? '');
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : null,
    };
  }

  get(path: string, query: Record<string, string | number | boolean> = {}) {
    const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
    return this.send('GET', search.size > 0 ? `${path}?${search}` : path);
  }

  post(path: string, body: unknown = {}, headers?: Record<string, string>) {
    return this.send('POST', path, body, headers);
  }

  patch(path: string, body: unknown, headers?: Record<string, string>) {
    return this.send('PATCH', path, body, headers);
  }

  delete(path: string, headers?: Record<string, string>) {
    return this.send('DELETE', path, undefined, headers);
  }

  /** These expect success, and give the body. */
  async create(entity: string, values: object = {}) {
    return ok(await this.post(`/records/${entity}`, values), 201);
  }

  async update(entity: string, id: string, values: object) {
    return ok(await this.patch(`/records/${entity}/${id}`, values));
  }

  async run(entity: string, id: string, action: string, input: object = {}) {
    return ok(await this.post(`/records/${entity}/${id}/actions/${action}`, input));
  }

  async read(entity: string, id: string, query = {}) {
    return ok(await this.get(`/records/${entity}/${id}`, query));
  }

  async list(entity: string, query = {}): Promise<any[]> {
    return ok(await this.get(`/records/${entity}`, query)).items;
  }

  async history(entity: string, id: string): Promise<any[]> {
    return ok(await this.get(`/records/${entity}/${id}/history`)).items;
  }
}

export function ok(reply: Reply, status = 200) {
  expect(reply.status, reply.text).toBe(status);
  return reply.body;
}

/** A refusal in brief: `403 FORBIDDEN`, or `422 REQUIRED@name BAD_VALUE@lines.0.amount`. */
export function outcome({ status, body }: Reply) {
  const errors = body?.errors?.map(({ code, field }: any) => (field ? `${code}@${field}` : code)).sort();
  return [status, ...(errors ?? (status >= 400 ? [body.code] : []))].join(' ');
}
