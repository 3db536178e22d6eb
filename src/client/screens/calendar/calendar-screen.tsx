import type { ReactNode } from 'react';
import type { EntityView } from '../../../core/protocol/app-view.ts';
import type { CalendarView } from '../../../core/protocol/screens.ts';
import { useApp } from '../../model/app.ts';
import { UrlSearch, ListingPage } from '../listing/listing-page.tsx';
import { useUrlState } from '../listing/use-url-state.ts';
import { Calendar } from './calendar.tsx';
import { calendarFieldsOf, slotOn, valuesFor } from './schedule.ts';
import { SubscribeButton } from './subscribe.tsx';
import { paramsOf, readSettings } from './view.ts';

export function CalendarScreen({ entity, screen }: { entity: EntityView; screen: CalendarView }): ReactNode {
  const app = useApp();
  const address = useUrlState();
  const schedule = calendarFieldsOf(entity, screen);
  const settings = readSettings(address.params, app, screen, schedule);
  const prefill = valuesFor(schedule, slotOn(schedule, settings.period.date, app), 'create');
  return (
    <ListingPage
      entity={entity}
      screen={screen}
      address={address}
      prefill={prefill}
      actions={app.me && <SubscribeButton screen={screen} />}
    >
      <Calendar
        entity={entity}
        screen={screen}
        settings={settings}
        // Back undoes a name that was typed, and not each of its letters.
        onChange={(changed) =>
          address.change(paramsOf(changed), { replace: 'find' in changed && settings.find !== '' })
        }
        search={address.search}
        searchBox={<UrlSearch address={address} />}
      />
    </ListingPage>
  );
}
