import { Select } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { currentZoneName } from '../../core/time-zones.ts';
import { localeSamples } from '../../core/locale-samples.ts';
import type { Option } from './options.ts';
import { typedSingleSelect } from './typed-select.ts';
import { LANGUAGE, t } from '../messages/catalogue.ts';

/** Any other can be written in the app's definition. */
const OFFERED = (
  'en-US en-GB en-AU en-CA en-DE en-IE en-IN en-NZ en-SG en-ZA de-DE de-AT de-CH cs-CZ da-DK es-ES es-MX fi-FI ' +
  'fr-CA fr-FR id-ID it-IT ja-JP ko-KR nb-NO nl-NL pl-PL pt-BR pt-PT ru-RU sv-SE tr-TR uk-UA zh-CN'
).split(' ');

function localeOptions(current: string): Option[] {
  const names = new Intl.DisplayNames(LANGUAGE, { type: 'language', languageDisplay: 'standard' });
  return [...new Set([current, ...OFFERED])]
    .map((value) => ({ value, label: names.of(value) ?? value }))
    .sort((a, b) => a.label.localeCompare(b.label, LANGUAGE));
}

/** A zone is also called by its city alone. */
function zoneOption(value: string): Option {
  const label = value.replaceAll('_', ' ');
  return { value, label, aliases: label.split('/').slice(-1) };
}

interface RegionSelectProps {
  label: string;
  description: string;
  options: Option[];
  value: string;
  onChange: (value: string) => void;
}

function RegionSelect({ options, value, onChange, ...frame }: RegionSelectProps): ReactNode {
  return (
    <Select
      {...frame}
      {...typedSingleSelect(options, value, onChange)}
      searchable
      allowDeselect={false}
      inputWrapperOrder={['label', 'input', 'description']}
      nothingFoundMessage={t.start.noSuchChoice}
      onFocus={(event) => event.currentTarget.select()}
    />
  );
}

interface RegionSettingsProps {
  locale: string;
  timezone: string;
  onChange: (changed: { locale: string } | { timezone: string }) => void;
}

/** The app's locale, for dates and numbers, and its time zone. */
export function RegionSettings({ locale, timezone, onChange }: RegionSettingsProps): ReactNode {
  const zones = useMemo(
    () => ['UTC', ...Intl.supportedValuesOf('timeZone').map((zone) => currentZoneName(zone))],
    [],
  );
  const { typed, meant, number } = localeSamples(locale, LANGUAGE);
  return (
    <>
      <RegionSelect
        data-key="locale"
        label={t.start.locale}
        description={t.start.localeHint({ typed, meant, number })}
        options={localeOptions(locale)}
        value={locale}
        onChange={(chosen) => onChange({ locale: chosen })}
      />
      <RegionSelect
        data-key="timezone"
        label={t.start.timezone}
        description={t.start.timezoneHint}
        options={[...new Set([...zones, timezone])].sort().map(zoneOption)}
        value={timezone}
        onChange={(chosen) => onChange({ timezone: chosen })}
      />
    </>
  );
}
