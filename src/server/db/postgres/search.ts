import type { SearchIndex, TextSearch } from '../dialect.ts';
import { indexedWords, UNINDEXED } from '../search-words.ts';
import { identifier, join, sql, type Sql } from '../sql.ts';
import { fold } from './text.ts';

function wordsOf({ columns }: SearchIndex): Sql {
  const texts = columns.map((column) => sql`coalesce(${column}::text, '')`);
  return fold(sql`(${join(texts, " || ' ' || ")})`);
}

function indexed(index: SearchIndex): Sql {
  const texts = index.columns.map((column) => sql`${column}::text`);
  return indexedWords(texts, wordsOf(index));
}

export const postgresSearch: TextSearch = {
  // Where pg_trgm is not to be had, or there are hundreds of fields, a search gives the same answers more slowly.
  create: (index) => [
    sql`DO $$ BEGIN
          CREATE EXTENSION IF NOT EXISTS pg_trgm;
          CREATE INDEX ${identifier(index.name)} ON ${index.table} USING gin (${indexed(index)} gin_trgm_ops)
            WITH (gin_pending_list_limit = 512);
        EXCEPTION WHEN insufficient_privilege OR undefined_file OR feature_not_supported OR undefined_object
          OR program_limit_exceeded THEN NULL;
        END $$`,
  ],
  catchUp: () => [],
  candidates(index, word) {
    // Many records share the prefix before a number, and pg_trgm visits each row that has any of the word's
    // trigrams. So a long number at the end is looked up alone.
    const selective = /\d{5,}$/.exec(word)?.[0] ?? word;
    const pattern = `%${selective.replace(/[\\%_]/g, '\\$&')}%`;
    const holding = (like: string): Sql =>
      sql`SELECT "id" FROM ${index.table} WHERE ${indexed(index)} LIKE ${like} AND strpos(${wordsOf(index)}, ${word}) > 0`;
    return sql`${holding(pattern)} UNION ALL ${holding(UNINDEXED)}`;
  },
};
