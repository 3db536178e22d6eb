import type { z } from 'zod';
import { badRequest } from '../../core/protocol/problems.ts';
import { suggest } from '../../core/suggest.ts';

type ParameterKind = z.core.$ZodTypeDef['type'];

function kindOf({ _zod: { def } }: z.core.$ZodType): ParameterKind {
  return def.type === 'optional' ? kindOf((def as z.core.$ZodOptionalDef).innerType) : def.type;
}

/** A query holds only text, so the parameter's schema tells what the text stands for. */
function decode(name: string, kind: ParameterKind, texts: string[]): unknown {
  if (kind === 'array') return texts;
  // A list of names, which its schema splits at the commas.
  if (kind === 'pipe') return texts.join();
  const [text = '', second] = texts;
  if (second !== undefined) throw badRequest(`${name} is given more than once.`);
  if (kind === 'number' && !/^\d{1,15}$/.test(text)) throw badRequest(`${name} must be a whole number.`);
  if (kind === 'boolean' && text !== 'true' && text !== 'false')
    throw badRequest(`${name} is true or false.`);
  return kind === 'number' ? Number(text) : kind === 'boolean' ? text === 'true' : text;
}

/** A strict schema refuses an unknown parameter: a misspelt filter that was ignored would give wrong records without a word. */
export function readQuery<Query extends z.ZodObject>(url: string, schema: Query): z.output<Query> {
  const { shape, catchall: isStrict } = schema.def;
  const query = url.includes('?') ? new URLSearchParams(url.slice(url.indexOf('?'))) : null;
  const given: Record<string, unknown> = {};
  for (const name of query ? new Set(query.keys()) : []) {
    if (!Object.hasOwn(shape, name)) {
      if (!isStrict) continue;
      throw badRequest(
        `There is no parameter "${name.slice(0, 100)}" here.`,
        suggest(name, Object.keys(shape)),
      );
    }
    const kind = kindOf(shape[name] as z.ZodType);
    const texts = query!
      .getAll(name)
      .filter((text) => text.trim() !== '' || kind === 'boolean' || kind === 'number');
    if (texts.length > 0) given[name] = decode(name, kind, texts);
  }
  const parsed = schema.safeParse(given);
  if (!parsed.success) throw badRequest(parsed.error.issues[0]!.message);
  return parsed.data;
}
