import { Button, Group, Select, type ComboboxData } from '@mantine/core';
import { CircleCheck, CircleHelp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ColumnCorrection, Mend, ProposedColumn, UnmatchedValue } from '../../core/protocol/proposal.ts';
import { t } from '../messages/catalogue.ts';
import shared from '../transfer/transfer.module.css';
import classes from './unmatched.module.css';

interface UnmatchedValuesProps {
  column: ProposedColumn;
  /** The name of the table that the column links to. */
  target: string;
  correction: ColumnCorrection;
  onCorrect: (change: ColumnCorrection) => void;
}

/** The list shows this many records at once. Typing finds the others. */
const SHOWN_OPTIONS = 50;
const USE = 'use ';

const optionOf = (mend: Mend): string => (mend.action === 'use' ? USE + mend.record : mend.action);

function mendOf(text: string, option: string): Mend {
  if (option === 'add' || option === 'empty') return { text, action: option };
  return { text, action: 'use', record: option.slice(USE.length) };
}

/** The cells of a link that name no record, each with the ways to mend it. It stays once they are all mended. */
export function UnmatchedValues({ column, target, correction, onCorrect }: UnmatchedValuesProps): ReactNode {
  const { unmatched, link } = column;
  if (!unmatched || !link || !column.include) return null;
  const words = t.start.unmatched;
  const { total, open, values, records } = unmatched;
  const { mends = [], rest } = correction;

  // The link is stated along with its mends, so that they are never applied to another table.
  const correct = (change: ColumnCorrection): void =>
    onCorrect({ link: { table: link.table, column: link.column }, ...change });
  const mend = (...changed: Mend[]): void =>
    correct({
      mends: [...mends.filter(({ text }) => !changed.some((one) => one.text === text)), ...changed],
    });

  function chosenFor({ text, can_add: canAdd }: UnmatchedValue): string | null {
    const stated = mends.find((one) => one.text === text);
    return stated ? optionOf(stated) : rest === 'add' && !canAdd ? null : (rest ?? null);
  }

  function optionsFor({ nearest, can_add: canAdd }: UnmatchedValue): ComboboxData {
    const others = records.filter(({ id }) => !nearest.some((near) => near.id === id));
    return [
      ...nearest.map(({ id, label }) => ({ value: USE + id, label: words.use({ record: label }) })),
      ...(canAdd ? [{ value: 'add', label: words.add({ table: target }) }] : []),
      { value: 'empty', label: words.empty },
      { group: words.records, items: others.map(({ id, label }) => ({ value: USE + id, label })) },
    ];
  }

  const undecided = values.filter((value) => chosenFor(value) === null);
  const suggested = undecided.filter((value) => value.has_suggestion);
  const title = (open > 0 ? words.title : words.settled)({
    column: column.label,
    count: total,
    table: target,
  });
  return (
    <div className={shared.question} data-open={open > 0 || undefined} role="group" aria-label={title}>
      {open > 0 ? <CircleHelp size={16} /> : <CircleCheck size={16} />}
      <div>
        <strong>{title}</strong>
        <ul className={classes.values}>
          {values.map((value) => {
            const { text, row, count, nearest } = value;
            const chosen = chosenFor(value);
            return (
              <li key={text}>
                <div>
                  <bdi>{text}</bdi>
                  <small>
                    {[
                      words.where({ row, count, more: count - 1 }),
                      value.is_ambiguous && words.several,
                      chosen === 'empty' && words.lost,
                    ]
                      .filter(Boolean)
                      .join(' · ')}
                  </small>
                </div>
                <Select
                  aria-label={words.mendOf({ text })}
                  placeholder={value.has_suggestion ? `${nearest[0]!.label}?` : words.choose}
                  searchable
                  allowDeselect={false}
                  limit={SHOWN_OPTIONS}
                  comboboxProps={{ keepMounted: false }}
                  nothingFoundMessage={t.start.noSuchChoice}
                  data={optionsFor(value)}
                  value={chosen}
                  onFocus={({ currentTarget }) => currentTarget.select()}
                  onChange={(option) => option && mend(mendOf(text, option))}
                />
              </li>
            );
          })}
        </ul>
        {total > values.length && <p>{words.more({ count: total - values.length })}</p>}
        <Group gap="xs" mt="xs">
          {suggested.length > 0 && (
            <Button
              onClick={() =>
                mend(...suggested.map(({ text, nearest }) => mendOf(text, USE + nearest[0]!.id)))
              }
            >
              {words.useAll}
            </Button>
          )}
          {open > 1 && rest !== 'add' && values.some((value) => value.can_add) && (
            <Button variant="default" onClick={() => correct({ rest: 'add' })}>
              {words.addRest({ table: target })}
            </Button>
          )}
          {(open > 1 || (open > 0 && total > values.length)) && (
            <Button variant="default" onClick={() => correct({ rest: 'empty' })}>
              {words.emptyRest}
            </Button>
          )}
          <Button
            variant="default"
            onClick={() =>
              onCorrect({ type: 'text', link: null, owned: undefined, mends: undefined, rest: undefined })
            }
          >
            {words.keepText}
          </Button>
        </Group>
      </div>
    </div>
  );
}
