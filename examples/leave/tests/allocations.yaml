scenarios:
  L16 Allocations may follow each other, and others may cover other people and types:
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2026, new_days: 5, ends_on: 2026-06-30 }
      as: first
    - { by: hugo, run: submit, record: first }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2026, new_days: 5, starts_on: 2026-07-01 }
      as: second
    - { by: hugo, run: submit, record: second }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: sick, period: y2026, new_days: 5 }
      as: third
    - { by: hugo, run: submit, record: third }

  L16 An overlapping allocation can be drafted, but granted only once the other is cancelled:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: annual, period: y2026, new_days: 5, starts_on: 2026-12-31 }
      as: extra
    - { by: hugo, run: submit, record: extra, error: OVERLAPS_ALLOCATION, message: AL-2026-0001 }
    - { by: hugo, run: cancel, record: ann_days }
    - { by: hugo, run: submit, record: extra }

  L17 A period's allocations may add up to the cap, and no more:
    - { by: hugo, update: annual, values: { max_per_period: 20 } }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2025, new_days: 20 }
      as: before
    - { by: hugo, run: submit, record: before }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2026, new_days: 12, ends_on: 2026-06-30 }
      as: first
    - { by: hugo, run: submit, record: first }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2026, new_days: 8.5, starts_on: 2026-07-01 }
      error: OVER_ALLOCATED
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2026, new_days: 8, starts_on: 2026-07-01 }
      as: second
    - { by: hugo, run: submit, record: second }
    - { by: hugo, run: resize, record: first, input: { new_days: 13 }, error: OVER_ALLOCATED }

  L17 Two drafts that each fit cannot both be granted:
    - { by: hugo, update: annual, values: { max_per_period: 20 } }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2026, new_days: 12, starts_on: 2026-07-01 }
      as: second
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2026, new_days: 12, ends_on: 2026-06-30 }
      as: first
    - { by: hugo, run: submit, record: first }
    - { by: hugo, run: submit, record: second, error: OVER_ALLOCATED }

  L17 An allocation lies within one period:
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2026, new_days: 5, ends_on: 2027-01-31 }
      error: OUTSIDE_PERIOD
    - { by: hugo, update: y2026, values: { ends_on: 2026-11-30 }, error: OUTSIDE_PERIOD }
    - by: hugo
      create: leave_period
      values: { name: Winter, starts_on: 2026-12-01, ends_on: 2027-02-28 }
      error: OVERLAPS_PERIOD

  L18 Resizing posts the difference:
    - { by: hugo, run: resize, record: ann_days, input: { new_days: 14 } }
    - { by: hugo, run: resize, record: ann_days, input: { new_days: 12.5 }, expect: { balance: 12.5 } }
    - by: hugo
      list: ledger_entry
      filter: allocation == $ann_days
      expect: [{ kind: granted, days: 10 }, { kind: resized, days: 4 }, { kind: resized, days: -1.5 }]
    - { by: hugo, update: ann_days, values: { new_days: 30 }, error: LOCKED }
    - { by: ann, run: resize, record: ann_days, input: { new_days: 30 }, error: FORBIDDEN }

  L18 An allocation cannot shrink below the days approved:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-13 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - { by: hugo, run: resize, record: ann_days, input: { new_days: 4.5 }, confirm: true, error: BELOW_DAYS_TAKEN }
    - { by: hugo, run: resize, record: ann_days, input: { new_days: 5 }, expect: { balance: 0 } }

  L18 That only warns where the type may go below zero:
    - { by: hugo, update: annual, values: { allow_negative: true } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-13 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - { by: hugo, run: resize, record: ann_days, input: { new_days: 3 }, warning: BELOW_DAYS_TAKEN }
    - { by: hugo, run: resize, record: ann_days, input: { new_days: 3 }, confirm: true, expect: { balance: -2 } }

  L18 An allocation cannot be cancelled while it is used:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-13 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - { by: hugo, run: cancel, record: ann_days, error: ALLOCATION_USED }
    - { by: hugo, run: cancel, record: trip }
    - { by: hugo, run: cancel, record: ann_days, expect: { status: cancelled, balance: 0 } }

  Periods run forwards:
    - by: hugo
      create: leave_period
      values: { name: Odd, starts_on: 2028-12-31, ends_on: 2028-01-01 }
      error: ENDS_BEFORE_START
    - by: hugo
      create: paid_period
      values: { employee: ann, starts_on: 2026-02-28, ends_on: 2026-02-01 }
      error: ENDS_BEFORE_START
