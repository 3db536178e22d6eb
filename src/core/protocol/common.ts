import { z } from 'zod';
import { looksLikeId } from '../fields/ref.ts';
import { isStorableText } from '../fields/text.ts';
import { isBody, type Body } from './body.ts';

export const string = z.string();
export const maybeString = string.nullable();
export const strings = z.array(string);
export const int = z.int();
export const boolean = z.boolean();
export const anId = string.refine(looksLikeId);

/** What a person typed, without the spaces around it. */
export const typedText = (most: number): z.ZodString =>
  string.trim().max(most).refine(isStorableText, 'Invalid character');

/** Any object, passed on as it is. The handler validates its members. */
export const JsonObject = z.custom<Body>(isBody, 'Expected an object').meta({ type: 'object' });

type ListShape<Item extends z.ZodType> = { items: z.ZodArray<Item> };

export const listOf = <Item extends z.ZodType>(item: Item): z.ZodObject<ListShape<Item>> =>
  z.object({ items: z.array(item) });

/** Unless `next` is null, give it as `after` for the next page. */
export const pageOf = <Item extends z.ZodType>(
  item: Item,
): z.ZodObject<ListShape<Item> & { next: typeof maybeString }> =>
  z.object({ items: z.array(item), next: maybeString });

/** The kinds of query parameter. Each is optional, and `.describe()` gives its line in the reference. */
export const param = {
  text: string.optional(),
  /** Separated by commas, or given several times. */
  names: string
    .transform((text) =>
      text
        .split(',')
        .map((part) => part.trim())
        .filter(Boolean),
    )
    .optional(),
  /** Given several times, since an expression may hold commas. */
  texts: strings.optional(),
  count: int.min(0).optional(),
  flag: boolean.optional(),
};

export const PageQuery = z.strictObject({
  limit: param.count.describe('The most items in the page. Default: 50.'),
  after: param.text.describe('The next of the page before.'),
});
export type PageQuery = z.infer<typeof PageQuery>;

/** The query of a route whose body is a file. */
export const FileQuery = z.strictObject({ name: param.text.describe("The file's name.") });
