import { Input, SegmentedControl, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { isDated, isNumeric } from '../../../core/fields/field-types.ts';
import { MOST_GROUPINGS, TOTALS, type Total } from '../../../core/protocol/constants.ts';
import { PERIODS, readGrouping, writeGrouping } from '../../../core/protocol/selection.ts';
import { REPORT_FORMS, type Report } from '../../../core/protocol/table-view.ts';
import { reportWords } from '../../messages/catalogue.ts';
import { columnAt, useApp, type Column } from '../../model/app.ts';
import { columnOptions, PanelSelect, RemoveButton } from '../table/panel-parts.tsx';
import type { TableState } from '../table/use-table.ts';
import { firstReport, groupingOf, hasTotal, makesGroups, reportColumns } from './layout.ts';
import classes from './report-panel.module.css';

const words = reportWords.panel;

function Part({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={label} className={classes.part}>
      <Input.Label labelElement="div">{label}</Input.Label>
      {children}
    </div>
  );
}

interface GroupingsProps {
  label: string;
  offered: Column[];
  groupings: string[];
  most: number;
  onChange: (groupings: string[]) => void;
}

function Groupings({ label, offered, groupings, most, onChange }: GroupingsProps): ReactNode {
  const at = (path: string): Column => offered.find((column) => column.path === path)!;
  const periods = PERIODS.map((value) => ({ value, label: words.periods[value] }));
  // The empty line becomes the next field's, so that the focus stays.
  const lines = groupings.length < most ? [...groupings, null] : groupings;
  return (
    <Part label={label}>
      {lines.map((text, index) => {
        const { path, period } = readGrouping(text ?? '');
        const put = (grouping: string): void => onChange(groupings.toSpliced(index, 1, grouping));
        return (
          <div key={index} className={classes.line}>
            <PanelSelect
              label={text ? words.place({ part: label, position: index + 1 }) : words.addTo({ part: label })}
              placeholder={words.add}
              options={columnOptions(offered)}
              value={path || null}
              onChange={(chosen) => put(groupingOf(at(chosen)))}
            />
            {text && isDated(at(path).field) && (
              <PanelSelect
                label={words.period(at(path))}
                options={periods}
                value={period ?? 'day'}
                onChange={(chosen) => put(writeGrouping(path, chosen))}
              />
            )}
            {text && (
              <RemoveButton
                label={words.remove(at(path))}
                onClick={() => onChange(groupings.toSpliced(index, 1))}
              />
            )}
          </div>
        );
      })}
    </Part>
  );
}

function Figure({
  columns,
  measure,
  onChange,
}: Pick<Report, 'measure'> & {
  columns: Column[];
  onChange: (measure: Report['measure']) => void;
}): ReactNode {
  const fitting = (total: Total): Column[] => columns.filter((column) => hasTotal(total, column));

  function choose(chosen: string): void {
    const total = TOTALS.find((one) => one === chosen);
    const offered = total ? fitting(total) : [];
    const column =
      offered.find(({ path }) => path === measure?.path) ??
      offered.find(({ field }) => isNumeric(field)) ??
      offered[0];
    onChange(total && column ? { total, path: column.path } : null);
  }

  const totals = ['count' as const, ...TOTALS.filter((total) => fitting(total).length > 0)];
  return (
    <Part label={words.figure}>
      <div className={classes.line}>
        <PanelSelect
          label={words.figure}
          options={totals.map((value) => ({ value, label: reportWords.totals[value] }))}
          value={measure?.total ?? 'count'}
          onChange={choose}
        />
        {measure && (
          <PanelSelect
            label={words.of}
            options={columnOptions(fitting(measure.total))}
            value={measure.path}
            onChange={(path) => onChange({ ...measure, path })}
          />
        )}
      </div>
    </Part>
  );
}

export function ReportPanel({ table }: { table: TableState }): ReactNode {
  const app = useApp();
  const { entity, report } = table;
  const usual = reportColumns(app, table.available, entity);
  // An address may name a longer path than is on offer.
  const named = report ? [...report.rows, ...report.columns, report.measure?.path ?? ''] : [];
  const further = [...new Set(named.map((text) => readGrouping(text).path))]
    .filter((path) => !usual.some((column) => column.path === path))
    .flatMap((path) => columnAt(app, entity, path) ?? []);
  const columns = [...usual, ...further];
  const change = (changed: Partial<Report>): void => table.change({ report: { ...report!, ...changed } });

  function show(chosen: string): void {
    const form = REPORT_FORMS.find((one) => one === chosen);
    if (!form) table.change({ report: null });
    else
      table.change({
        report: report ? { ...report, form } : firstReport(form, table.available, table.group),
      });
  }

  const isPivot = report?.form === 'pivot';
  const groupings = { offered: columns.filter(makesGroups), most: isPivot ? MOST_GROUPINGS : 1 };
  return (
    <Stack gap="sm" className={classes.panel}>
      <SegmentedControl
        fullWidth
        size="xs"
        aria-label={words.show}
        data={(['records', ...REPORT_FORMS] as const).map((value) => ({ value, label: words.forms[value] }))}
        value={report?.form ?? 'records'}
        onChange={show}
      />
      {report ? (
        <>
          <Groupings
            {...groupings}
            label={isPivot ? words.rows : words.group}
            groupings={report.rows}
            onChange={(rows) => change({ rows })}
          />
          {(report.form !== 'pie' || report.columns.length > 0) && (
            <Groupings
              {...groupings}
              label={isPivot || report.form === 'pie' ? words.columns : words.series}
              groupings={report.columns}
              onChange={(across) => change({ columns: across })}
            />
          )}
          <Figure columns={columns} measure={report.measure} onChange={(measure) => change({ measure })} />
        </>
      ) : (
        <Text size="sm" c="dimmed">
          {words.hint}
        </Text>
      )}
    </Stack>
  );
}
