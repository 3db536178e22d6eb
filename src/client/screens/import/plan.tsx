import { Button, Radio, Select, Stack } from '@mantine/core';
import { FileSpreadsheet } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { ImportPreview } from '../../../core/protocol/import-export.ts';
import { LANGUAGE, t } from '../../messages/catalogue.ts';
import { named } from '../../model/app.ts';
import { Notices } from '../../transfer/findings.tsx';
import { DateQuestion, DecimalQuestion } from '../../transfer/questions.tsx';
import { ReadingPanel } from '../../transfer/reading-options.tsx';
import { Notice, Refused } from '../../ui/notice.tsx';
import { Section } from '../../ui/page.tsx';
import classes from './import.module.css';
import { MappingTable } from './mapping-table.tsx';
import { PreviewTable } from './preview-table.tsx';
import type { Import } from './use-import.ts';

export function FileBar({
  work,
  name,
  onChoose,
}: {
  work: Import;
  name: string;
  onChoose: () => void;
}): ReactNode {
  const { preview, settings, change } = work;
  // The list stays while another sheet is read, and when that one cannot be.
  const [known, setKnown] = useState({ name, sheets: preview?.sheets });
  if (preview && preview.sheets !== known.sheets) setKnown({ name, sheets: preview.sheets });
  const sheets = (known.name === name && known.sheets) || [];
  return (
    <div className={classes.file}>
      <FileSpreadsheet size={20} />
      <div>
        <strong>{name}</strong>
        <p>
          {preview &&
            [t.transfer.rows({ count: preview.rows }), preview.encoding].filter(Boolean).join(' · ')}
        </p>
      </div>
      {sheets.length > 1 && (
        <Select
          aria-label={t.import.sheet}
          leftSection={t.import.sheet}
          leftSectionWidth={56}
          leftSectionPointerEvents="none"
          className={classes.sheet}
          data={sheets}
          allowDeselect={false}
          value={settings.sheet ?? preview?.sheet}
          onChange={(sheet) => change({ sheet: sheet ?? undefined, fields: undefined })}
        />
      )}
      <ReadingPanel value={settings} onChange={change} />
      <Button variant="default" onClick={onChoose}>
        {t.import.otherFile}
      </Button>
    </div>
  );
}

interface PlanProps {
  entity: EntityView;
  work: Import;
  preview: ImportPreview;
}

/** How the file will go in, and all that can be changed about it. */
export function Plan({ entity, work: { settings, change, match }, preview }: PlanProps): ReactNode {
  const { columns, fields, problems, sample, rows } = preview;
  const mapped = columns.flatMap(({ field }) => field ?? []);
  const unfilled = fields.filter(({ name, required }) => required && !mapped.includes(name));
  const faults = problems.filter(({ code }) => code === 'BAD_MAPPING').map(({ message }) => message);
  const labelsOf = (names: string): string =>
    new Intl.ListFormat(LANGUAGE).format(names.split(',').map((name) => named(fields, name)?.label ?? name));
  return (
    <>
      <Stack gap="xs" className={classes.findings}>
        <DateQuestion problems={problems} answer={settings.dates} onAnswer={(dates) => change({ dates })} />
        <DecimalQuestion
          problems={problems}
          answer={settings.decimal}
          onAnswer={(decimal) => change({ decimal })}
        />
      </Stack>
      <Section label={t.import.columns} count={t.import.mapped({ used: mapped.length, all: columns.length })}>
        <MappingTable preview={preview} onChange={(chosen) => change({ fields: chosen })} />
        <Refused messages={faults} />
        {unfilled.length > 0 && faults.length === 0 && (
          <Notice tone={match ? 'info' : 'warning'}>
            {t.import.unfilled({ labels: unfilled.map(({ label }) => label) })}
          </Notice>
        )}
        <Notices notices={preview.notices} />
      </Section>
      <Section label={t.import.match}>
        <Stack gap="xs" role="radiogroup" aria-label={t.import.match}>
          {[null, ...preview.match_fields].map((name) => (
            <Radio
              key={name}
              name="match"
              label={name ? t.import.matchOn({ label: labelsOf(name) }) : t.import.addAll}
              description={preview.match_fields.length === 0 && t.import.noMatchField}
              checked={name === match}
              onChange={() => change({ match: name })}
            />
          ))}
        </Stack>
      </Section>
      {sample.length > 0 && mapped.length > 0 && (
        <Section
          label={t.import.preview}
          count={rows > sample.length ? t.import.firstRows({ shown: sample.length, all: rows }) : undefined}
        >
          <PreviewTable entity={entity} preview={preview} />
        </Section>
      )}
    </>
  );
}
