import { Button, Select } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Disagreement, ProposedPart, ValuePick } from '../../core/protocol/split.ts';
import { t } from '../messages/catalogue.ts';
import classes from './split.module.css';

interface DisagreementsProps {
  part: ProposedPart;
  /** Null while the part is not accepted, so that there is nothing to choose. */
  picks: ValuePick[] | null;
  onPick: (picks: ValuePick[]) => void;
}

const KEEP = 'keep';
/** A few are shown at once, and more would bury the question. */
const SHOWN_OPEN = 3;

const settles = ({ key, column }: Disagreement, pick: ValuePick): boolean =>
  pick.key === key && pick.column === column;

/** The rows that have the same key but other details. Each keeps its value, unless one is picked for all. */
export function Disagreements({ part, picks, onPick }: DisagreementsProps): ReactNode {
  const { disagreements, more_disagreements: more } = part;
  if (disagreements.length === 0) return null;
  const words = t.start.split;
  const unpicked = disagreements.filter((one) => !picks?.some((pick) => settles(one, pick)));
  const pickOf = ({ key, column, values }: Disagreement, index: number): ValuePick => ({
    key,
    column,
    value: values[index]!.text,
  });
  return (
    <details className={classes.disagreements} open={disagreements.length <= SHOWN_OPEN}>
      <summary>{words.disagree({ count: disagreements.length + more })}</summary>
      <p>{words.disagreeHint}</p>
      <ul tabIndex={picks ? undefined : 0} aria-label={words.disagreeIn({ table: part.plural })}>
        {disagreements.map((one) => {
          const { key, column, label, values } = one;
          const name = words.detailOf({ column: label, key });
          const picked = values.findIndex(
            ({ text }) => text === picks?.find((pick) => settles(one, pick))?.value,
          );
          return (
            <li key={`${column} ${key}`}>
              <div>
                <strong>{name}</strong>
                {values.map(({ text, count, rows }) => (
                  <div key={text} data-lost={(picked >= 0 && text !== values[picked]!.text) || undefined}>
                    <bdi>{text || words.empty}</bdi>
                    <small>{t.start.unmatched.where({ row: rows[0]!, count, more: count - 1 })}</small>
                  </div>
                ))}
                {picked >= 0 && <small>{words.lost}</small>}
              </div>
              {picks && (
                <Select
                  aria-label={name}
                  allowDeselect={false}
                  comboboxProps={{ keepMounted: false }}
                  data={[
                    { value: KEEP, label: words.keep },
                    ...values.map(({ text }, index) => ({
                      value: `${index}`,
                      label: text ? words.use({ value: text }) : words.useEmpty,
                    })),
                  ]}
                  value={picked < 0 ? KEEP : `${picked}`}
                  onChange={(option) =>
                    onPick([
                      ...picks.filter((pick) => !settles(one, pick)),
                      ...(option === KEEP ? [] : [pickOf(one, Number(option))]),
                    ])
                  }
                />
              )}
            </li>
          );
        })}
      </ul>
      {more > 0 && <p>{words.more({ count: more })}</p>}
      {picks && disagreements.length > 1 && (
        <Button
          variant="default"
          mt="xs"

          onClick={() => onPick([...picks, ...unpicked.map((one) => pickOf(one, 0))])}
        >
          {words.useUsual}
        </Button>
      )}
    </details>
  );
}
