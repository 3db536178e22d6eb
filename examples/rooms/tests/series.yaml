scenarios:
  R7 A series books every date that is free, at the same hour across a change of the clocks:
    - by: bob
      create: booking
      as: weekly
      values: { subject: Weekly, room: ash, starts: 2026-03-03 10:00, ends: 2026-03-03 11:00, repeats: FREQ=WEEKLY, until: 2026-03-31 }
    - by: bob
      list: booking
      filter: first_of_series == $weekly
      expect: [{ starts: 2026-03-17 10:00, status: confirmed }, { starts: 2026-03-24 10:00 }, { starts: 2026-03-31 10:00 }]
    - { by: bob, update: weekly, values: { until: 2026-04-30 }, error: SERIES_FIXED }
    - { at: 2026-03-18 09:00 }
    - { by: bob, run: cancel_series, record: weekly }
    - { by: bob, list: booking, filter: first_of_series == $weekly, expect: [{ status: confirmed }, { status: cancelled }, { status: cancelled }] }

  R7 A series ends within a year:
    - by: bob
      create: booking
      values: { subject: Monthly, room: ash, starts: 2026-03-27 15:00, ends: 2026-03-27 16:00, repeats: FREQ=MONTHLY;BYDAY=-1FR }
      error: SERIES_END
    - by: bob
      create: booking
      values: { subject: Monthly, room: ash, starts: 2026-03-27 15:00, ends: 2026-03-27 16:00, repeats: FREQ=MONTHLY;BYDAY=-1FR, until: 2026-05-31 }
    - { by: bob, list: booking, filter: first_of_series != null, expect: [{ starts: 2026-04-24 15:00 }, { starts: 2026-05-29 15:00 }] }

  R8 A team books no more than its hours in a week or a month:
    - { by: rosa, create: team, as: sales, values: { name: Sales, quota: 2 } }
    - { update: bob, values: { team: sales } }
    - by: bob
      create: booking
      values: { subject: Calls, room: ash, starts: 2026-03-04 14:00, ends: 2026-03-04 15:00, repeats: "FREQ=WEEKLY;BYDAY=WE,TH,FR", until: 2026-03-13 }
    - { by: bob, list: booking, filter: team == $sales, count: 4 }
    - { by: bob, create: booking, values: { subject: More, room: ash, starts: 2026-03-13 09:00, ends: 2026-03-13 10:00 }, error: QUOTA }
    - { by: rosa, update: sales, values: { quota: 5, period: month } }
    - { by: bob, create: booking, values: { subject: More, room: ash, starts: 2026-03-13 09:00, ends: 2026-03-13 10:00 } }
    - { by: bob, create: booking, values: { subject: More, room: ash, starts: 2026-03-31 09:00, ends: 2026-03-31 10:00 }, error: QUOTA }
