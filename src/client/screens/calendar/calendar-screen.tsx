import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { useApp } from '../../model/app.ts';
import { UrlSearch, ListingPage } from '../listing/listing-page.tsx';
import { useUrlState } from '../listing/use-url-state.ts';
import { Calendar } from './calendar.tsx';
import { readPeriod } from './period.ts';
import { calendarFieldsOf, slotOn, usualSpan, valuesFor } from './schedule.ts';

export function CalendarScreen({ entity, screen }: { entity: EntityView; screen: CalendarView }): ReactNode {
  const app = useApp();
  const address = useUrlState();
  const schedule = calendarFieldsOf(entity, screen);
  const period = readPeriod(address.params, app, usualSpan(schedule));
  const prefill = valuesFor(schedule, slotOn(schedule, period.date, app), 'create');
  return (
    <ListingPage entity={entity} screen={screen} address={address} prefill={prefill}>
      <Calendar
        entity={entity}
        screen={screen}
        period={period}
        onPeriod={({ span, date }) => address.change({ view: span, date })}
        search={address.search}
        searchBox={<UrlSearch address={address} />}
      />
    </ListingPage>
  );
}
