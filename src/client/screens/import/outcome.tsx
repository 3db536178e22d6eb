import { Button, Stack } from '@mantine/core';
import { CircleCheck, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { ImportResult, RefusedRow } from '../../../core/protocol/import-export.ts';
import { t } from '../../messages/catalogue.ts';
import { useApp } from '../../model/app.ts';
import { tableFor } from '../../model/navigation.ts';
import { Notices } from '../../transfer/findings.tsx';
import { saveCsv } from '../../transfer/save-file.ts';
import { Notice, Refused } from '../../ui/notice.tsx';
import { PageBody, Section } from '../../ui/page.tsx';
import plain from '../../ui/plain-table.module.css';
import { EmptyState } from '../../ui/states.tsx';
import { toastFailure } from '../../ui/toasts.tsx';
import classes from './import.module.css';
import type { Import } from './use-import.ts';

const SHOWN_REASONS = 100;
const HEADERS = [t.transfer.row, t.transfer.column, t.import.value, t.import.reason];

const countsOf = ({ created, updated, unchanged }: ImportResult): string =>
  t.import.counts({ created, updated, unchanged });

const countRows = (reasons: RefusedRow[] = []): number => new Set(reasons.map(({ row }) => row)).size;

/** The button that was pressed is at the foot of a long page, and the answer is at its head. */
const takeFocus = (element: HTMLElement | null): void => element?.focus();

/** The result of a run that saved nothing. */
export function Outcome({ work: { run, preview }, file }: { work: Import; file: string }): ReactNode {
  const { data: result, error } = run;
  if (!result && !error) return null;
  const [refusedRows, warnedRows] = [countRows(result?.refused), countRows(result?.warned)];
  const stem = file.replace(/\.\w+$/, '');
  return (
    <Stack ref={takeFocus} tabIndex={-1} className={classes.outcome}>
      {error && <Refused title={t.import.failed} messages={error.message.split('\n')} />}
      {result && refusedRows + warnedRows === 0 && (
        <Notice icon={CircleCheck} title={t.import.checked}>
          {t.import.wouldBe} {countsOf(result)}
        </Notice>
      )}
      {result && refusedRows > 0 && (
        <>
          <Refused
            title={t.import.refused({ count: refusedRows, all: result.rows })}
            messages={[t.import.refusedHint]}
          />
          <Reasons
            label={t.import.refusedRows}
            reasons={result.refused}
            name={t.import.refusedFile({ name: stem })}
          />
        </>
      )}
      {result && warnedRows > 0 && (
        <>
          <Notice tone="warning" title={t.import.warned({ count: warnedRows, all: result.rows })}>
            <p>{t.import.warnedHint}</p>
            <Button variant="default" mt="xs" onClick={() => run.mutate({ confirm: true })}>
              {t.import.confirm({ count: result.rows })}
            </Button>
          </Notice>
          <Reasons
            label={t.import.warnedRows}
            reasons={result.warned}
            name={t.import.warnedFile({ name: stem })}
          />
        </>
      )}
      <Notices notices={result?.notices.filter((notice) => !preview?.notices.includes(notice)) ?? []} />
    </Stack>
  );
}

function Reasons({
  label,
  reasons,
  name,
}: {
  label: string;
  reasons: RefusedRow[];
  name: string;
}): ReactNode {
  const lines = reasons.map(({ row, column, value, message }) => [row, column, value, message]);
  return (
    <Section
      label={label}
      count={
        lines.length > SHOWN_REASONS
          ? t.import.firstReasons({ shown: SHOWN_REASONS, all: lines.length })
          : undefined
      }
      actions={
        <Button
          variant="default"
          leftSection={<Download size={15} />}
          onClick={() => void saveCsv(name, [HEADERS, ...lines]).catch(toastFailure)}
        >
          {t.import.download}
        </Button>
      }
    >
      <div className={`${plain.frame} ${classes.rows}`} role="group" aria-label={label} tabIndex={0}>
        <table className={`${plain.table} ${plain.stacks} ${classes.refused}`} aria-label={label}>
          <thead>
            <tr>
              {HEADERS.map((header) => (
                <th key={header} scope="col">
                  {header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {lines.slice(0, SHOWN_REASONS).map((cells, line) => (
              <tr key={line}>
                {cells.map((cell, index) => (
                  <td key={index} data-label={HEADERS[index]}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}

interface ImportDoneProps {
  entity: EntityView;
  result: ImportResult;
  onAgain: () => void;
}

export function ImportDone({ entity, result, onAgain }: ImportDoneProps): ReactNode {
  const table = tableFor(useApp(), entity);
  return (
    <PageBody>
      <div ref={takeFocus} tabIndex={-1} role="status" className={classes.done}>
        <EmptyState icon={CircleCheck} title={t.import.done({ count: result.rows })} hint={countsOf(result)}>
          <Button variant="default" onClick={onAgain}>
            {t.import.again}
          </Button>
          <Button component={Link} href={table.href}>
            {t.import.back({ table: table.label })}
          </Button>
        </EmptyState>
        <Notices notices={result.notices} />
      </div>
    </PageBody>
  );
}
