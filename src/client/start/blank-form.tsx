import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { currentZoneName } from '../../core/time-zones.ts';
import { RegionSettings } from '../fields/region-settings.tsx';
import { t } from '../messages/catalogue.ts';
import { useAfterInput } from '../ui/unfinished-input.ts';
import { StartFailures } from './problems.tsx';
import { SetupLayout } from './setup-layout.tsx';
import classes from './start.module.css';
import type { Start } from './use-start.ts';

/** The browser's language with its region, since `de` alone is not among the locales on offer. */
function ownLocale(): string {
  const { language, region } = new Intl.Locale(navigator.language).maximize();
  return region ? `${language}-${region}` : language;
}

export function BlankForm({ start, name }: { start: Start; name: string }): ReactNode {
  const { locale = ownLocale(), timezone = currentZoneName() } = start.draft;
  const [wasSent, setWasSent] = useState(false);
  const isUnnamed = name.trim() === '';
  const submit = useAfterInput(() => {
    setWasSent(true);
    if (!isUnnamed) start.create.mutate({ blank: { name, locale, timezone } });
  });
  return (
    <SetupLayout title={t.start.blankTitle} hint={t.start.blankNext}>
      <StartFailures start={start} />
      <form
        noValidate
        className={classes.card}
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <Stack>
          <TextInput
            autoFocus
            autoComplete="off"
            maxLength={200}
            label={t.start.appName}
            value={name}
            error={wasSent && isUnnamed && t.start.needsName}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => start.change({ name: target.value })}
          />
          <RegionSettings locale={locale} timezone={timezone} onChange={start.change} />
          <Group justify="space-between">
            <Button variant="default" onClick={() => start.show(null)}>
              {t.start.back}
            </Button>
            <Button type="submit">{t.start.create}</Button>
          </Group>
        </Stack>
      </form>
    </SetupLayout>
  );
}
