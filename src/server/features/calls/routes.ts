import type { callRoutes } from '../../../core/protocol/calls.ts';
import type { Handlers } from '../../http/app-scope.ts';
import type { Input } from '../../../core/definition/model.ts';
import { isBoolean, isFreeText } from '../../../core/fields/field-types.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import { answerQuery } from './service.ts';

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

export const callHandlers: Handlers<typeof callRoutes> = {
  'GET /calls/:name'({ c, params, read }) {
    const query = new URL(c.req.url).searchParams;
    const given = (inputs: Map<string, Input>): Record<string, unknown> =>
      Object.fromEntries(
        [...query.keys()].map((name) => [name, inputValue(name, query.getAll(name), inputs.get(name))]),
      );
    return read(answerQuery, params.name, given);
  },
};
