import type { SearchIndex, TextSearch } from '../dialect.ts';
import { indexedWords, UNINDEXED } from '../search-words.ts';
import { identifier, join, sql, type Sql } from '../sql.ts';
import { paceOf } from './functions.ts';
import { unlessBeyondAscii } from './text.ts';

/*
 * FTS5 is slow for one row and fast for many, so the index is updated in batches. In between, it lacks the
 * newest rows and those that a trigger has marked as changed, and a search scans these few itself. Rows are
 * never deleted, so row ids only rise.
 */

const MOST_PIECES = 24;

const changedIn = (name: string): Sql => identifier(`${name}_changed`);

const lastIndexed = (name: string): Sql =>
  sql`(SELECT coalesce(max(id), 0) FROM ${identifier(`${name}_docsize`)})`;

function wordsOf({ columns }: SearchIndex): Sql {
  const text = sql`concat_ws(' ', ${join(columns)})`;
  return unlessBeyondAscii(text, sql`lower(${text})`, sql`nf_fold('', ${text})`);
}

function queryFor(word: string): string {
  const letters = [...word];
  const pieces = new Set(letters.slice(2).map((_, index) => letters.slice(index, index + 3).join('')));
  return [...pieces]
    .slice(-MOST_PIECES)
    .map((piece) => `"${piece.replaceAll('"', '""')}"`)
    .join(' ');
}

export function dropSearchIndex(name: string): Sql[] {
  return [
    sql`DROP TRIGGER IF EXISTS ${identifier(`${name}_note`)}`,
    sql`DROP TABLE ${changedIn(name)}`,
    sql`DROP TABLE ${identifier(name)}`,
  ];
}

export const sqliteSearch: TextSearch = {
  create: ({ name, table, columns }) => [
    sql`CREATE VIRTUAL TABLE ${identifier(name)} USING fts5(words, content = '', contentless_delete = 1,
        detail = none, tokenize = 'trigram case_sensitive 1')`,
    sql`CREATE TABLE ${changedIn(name)} (number INTEGER PRIMARY KEY)`,
    sql`CREATE TRIGGER ${identifier(`${name}_note`)} AFTER UPDATE OF ${join(columns)} ON ${table}
        BEGIN INSERT OR IGNORE INTO ${changedIn(name)} VALUES (new._rowid_); END`,
  ],
  catchUp(index) {
    const { name, table } = index;
    const words = indexedWords(index.columns, wordsOf(index));
    const rows = sql`INTO ${identifier(name)} (rowid, words) SELECT _rowid_, ${words} FROM ${table}`;
    return [
      sql`INSERT OR REPLACE ${rows}
          WHERE _rowid_ IN (SELECT number FROM ${changedIn(name)} WHERE number <= ${lastIndexed(name)})`,
      sql`DELETE FROM ${changedIn(name)}`,
      sql`INSERT ${rows} WHERE _rowid_ > ${lastIndexed(name)} ORDER BY _rowid_`,
    ];
  },
  candidates(index, word) {
    const { name, table } = index;
    const holds = sql`${paceOf(sql`t`)} AND instr(${wordsOf(index)}, ${word}) > 0`;
    const holding = sql`SELECT "id" FROM ${table} AS t WHERE ${holds}`;
    const query = `(${queryFor(word)}) OR ${UNINDEXED}`;
    return sql`SELECT "id" FROM (SELECT rowid AS _found FROM ${identifier(name)}(${query}))
                 CROSS JOIN ${table} AS t ON t._rowid_ = _found WHERE ${holds}
               UNION ALL ${holding} AND _rowid_ IN ${changedIn(name)}
               UNION ALL ${holding} AND _rowid_ > ${lastIndexed(name)}`;
  },
};
