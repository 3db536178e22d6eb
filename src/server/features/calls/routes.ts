import { Hono } from 'hono';
import type { Input } from '../../../core/definition/model.ts';
import { isBoolean, isFreeText } from '../../../core/fields/field-types.ts';
import { badRequest } from '../../records/read/filter.ts';
import { answerQuery } from './service.ts';
import type { Api } from '../../http/context.ts';
import { json } from '../record-api/read-routes.ts';

const BOOLEANS = new Map([
  ['true', true],
  ['false', false],
]);

/** A query string holds only text. A `multiple` input is given several times or, unless it is free text, with commas. */
function inputValue(name: string, texts: string[], input: Input | undefined): unknown {
  const typed = (text: string): unknown => (input && isBoolean(input) ? (BOOLEANS.get(text) ?? text) : text);
  if (input?.multiple)
    return texts
      .flatMap((text) => (isFreeText(input) ? [text] : text.split(',')))
      .filter(Boolean)
      .map(typed);
  if (texts.length > 1) throw badRequest(`${name.slice(0, 100)} is given more than once.`);
  return typed(texts[0] ?? '');
}

export const callRoutes = new Hono<Api>().get('/calls/:name', async (c) => {
  const query = new URL(c.req.url).searchParams;
  const given = (inputs: Map<string, Input>): Record<string, unknown> =>
    Object.fromEntries(
      [...query.keys()].map((name) => [name, inputValue(name, query.getAll(name), inputs.get(name))]),
    );
  return json(
    c,
    await c.var.records.read(c.var.actor, (reader) => answerQuery(reader, c.req.param('name'), given)),
  );
});
