import { declaredFields, isRef, isStored, type Entity, type Field } from '../../../core/definition/model.ts';
import * as build from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { exists } from '../../../core/expression/list-tests.ts';
import { matchesLoosely } from '../../../core/expression/text-matching.ts';
import { traitsOf } from '../../../core/fields/field-types.ts';
import { isStorableText } from '../../../core/fields/text.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { fold, includesLoosely } from '../../../core/text/fold.ts';
import { idsHolding, idsReferringTo, isInSearchIndex } from '../../db/entities/search-index.ts';
import { idsLinkingTo } from '../../db/link-index.ts';
import type { Caller } from '../actor.ts';
import type { Reader } from './reader.ts';

const MAX_SEARCH_WORDS = 12;
const MAX_SEARCH_LENGTH = 500;
const SHORTEST_INDEXED = 3;
/** A word in more records than this is common enough for a page of them to be found by walking the table. */
const MOST_CANDIDATES = 1000;

/** Text that contains the word, a choice whose label does, a whole number that is it, or a ref whose title matches. */
function matches(record: Expression, field: Field, word: string, locale: string): Expression[] {
  const value = build.field(record, field);
  if (field.target) {
    const title = build.titlePath(field.target)[0];
    const inTitle = (target: Expression): Expression[] => (title ? matches(target, title, word, locale) : []);
    if (!field.multiple) return inTitle(value);
    const mayMatch = inTitle(build.self(field.target)).length > 0;
    return mayMatch ? [exists(value, (item) => build.or(inTitle(item)))] : [];
  }
  if (field.values) {
    const named = field.values.filter(({ value, label }) =>
      includesLoosely(`${value}\n${label}`, word, locale),
    );
    const among = (item: Expression): Expression =>
      build.oneOf(
        item,
        named.map((choice) => build.textLiteral(choice.value)),
      );
    if (named.length === 0) return [];
    return [field.multiple ? exists(value, among) : among(value)];
  }
  const isTitle = field === field.entity.title;
  const { search } = traitsOf(field);
  if (search === 'equals' && !isTitle)
    return /^\d{1,15}$/.test(fold(word))
      ? [build.equal(value, build.integerLiteral(Number(fold(word))))]
      : [];
  const searchable = search === 'contains' || isTitle;
  return searchable ? [matchesLoosely('part', build.asText(value), build.textLiteral(word), locale)] : [];
}

function wordsOf(search: string): string[] {
  const words = [
    ...new Set(
      search
        .toLowerCase()
        .split(/\s+/)
        .filter((word) => fold(word) !== ''),
    ),
  ];
  if (search.length > MAX_SEARCH_LENGTH || words.length > MAX_SEARCH_WORDS) {
    throw new Refusal(
      'BAD_REQUEST',
      `search takes at most ${MAX_SEARCH_WORDS} words and ${MAX_SEARCH_LENGTH} characters.`,
    );
  }
  if (!isStorableText(search)) throw new Refusal('BAD_REQUEST', 'search has an invalid character.');
  return words;
}

const searchedFields = ({ access }: Caller, entity: Entity): Field[] =>
  declaredFields(entity).filter((field) => access.mayRead(field));

export function searchConditions(caller: Caller, entity: Entity, search: string): Expression[] {
  const fields = searchedFields(caller, entity);
  return wordsOf(search).map((word) =>
    build.or(fields.flatMap((field) => matches(build.self(entity), field, word, caller.app.locale))),
  );
}

/** The records in which one of the fields may match, or null where the indexes cannot tell or there are too many. */
async function candidatesIn(
  reader: Reader,
  entity: Entity,
  fields: Field[],
  word: string,
): Promise<string[] | null> {
  const matching = fields.filter(
    (field) => matches(build.self(entity), field, word, reader.caller.app.locale).length > 0,
  );
  const own = matching.filter((field) => !isRef(field));
  const folded = fold(word);
  // The number 7 matches "007", but is indexed as "7".
  const text = own.some((field) => traitsOf(field).search === 'equals')
    ? folded.replace(/^0+(?=\d+$)/, '')
    : folded;
  if ([...text].length < SHORTEST_INDEXED || !matching.every(isStored) || !own.every(isInSearchIndex))
    return null;
  const found = own.length > 0 ? await idsHolding(reader.connection, entity, text, MOST_CANDIDATES) : [];
  if (!found) return null;
  for (const ref of matching.filter(isRef)) {
    const targets = await candidatesIn(reader, ref.target, [ref.target.title!], word);
    const idsOf = ref.multiple ? idsLinkingTo : idsReferringTo;
    const referring = targets && (await idsOf(reader.connection, ref, targets, MOST_CANDIDATES));
    if (!referring) return null;
    found.push(...referring);
  }
  return found;
}

/**
 * A short list of ids that includes every live record which the search matches. Undefined if the whole table
 * must be scanned.
 */
export async function searchCandidates(
  reader: Reader,
  entity: Entity,
  search: string | undefined,
): Promise<string[] | undefined> {
  if (!search || reader.caller.app.unapplied) return undefined;
  const fields = searchedFields(reader.caller, entity);
  for (const word of wordsOf(search).sort((a, b) => b.length - a.length)) {
    const ids = await candidatesIn(reader, entity, fields, word);
    if (ids) return [...new Set(ids)];
  }
  return undefined;
}
