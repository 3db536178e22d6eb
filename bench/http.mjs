// A request is `{ method, path, body, token, check }`. Its `check` gets the answer's JSON, and throws if that is wrong.

export function headersOf({ token, body }) {
  return { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
}

export function send(url, request) {
  const { method, path, body } = request;
  return fetch(url + path, { method, headers: headersOf(request), body: body && JSON.stringify(body) });
}

export function requireSuccess(path, status, text) {
  if (status < 200 || status > 299) throw new Error(`${path} answered ${status}: ${text.slice(0, 300)}`);
}

export async function textOf(response) {
  const text = await response.text();
  requireSuccess(new URL(response.url).pathname, response.status, text);
  return text;
}

export async function ask(url, request) {
  const text = await textOf(await send(url, request));
  const answer = text ? JSON.parse(text) : null;
  request.check?.(answer);
  return answer;
}
