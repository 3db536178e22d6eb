import { digits, join, Sql, sql } from './sql.ts';

/*
 * Indexing a megabyte of text takes a tenth of a second, and so long a text has nearly every trigram anyway. A row
 * with more is indexed under one marker instead, and every search looks into the rows that have the marker.
 */

/** In bytes. */
export const LONGEST_INDEXED = 1024 * 1024;

/** A short text that happens to contain it is only looked into needlessly. */
export const UNINDEXED = 'qzx';

/** What the search index holds of a row whose columns have these texts. */
export function indexedWords(texts: Sql[], words: Sql): Sql {
  const sizes = texts.map((text) => sql`coalesce(octet_length(${text}), 0)`);
  const marker = new Sql(`'${UNINDEXED}'`);
  return sql`(CASE WHEN ${join(sizes, ' + ')} > ${digits(LONGEST_INDEXED)} THEN ${marker} ELSE ${words} END)`;
}
