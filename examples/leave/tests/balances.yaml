scenarios:
  L4 Paid leave is charged to the allocation that holds it:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-12-30, ends_on: 2026-12-31 }
      expect: { allocation: ann_days, available: 10 }

  L4 Paid leave needs a granted allocation for all its dates:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-12-31, ends_on: 2027-01-04 }
      error: NO_ALLOCATION
    - { by: hugo, create: allocation, values: { employee: bob, leave_type: annual, period: y2026, new_days: 10 } }
    - by: bob
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-09 }
      error: NO_ALLOCATION

  L4 Paid leave cannot span two allocations:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: annual, period: y2025, new_days: 10 }
      as: old_days
    - { by: hugo, run: submit, record: old_days }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2025-12-31, ends_on: 2026-01-02 }
      error: SPANS_ALLOCATIONS

  L4 Unpaid leave and types that may go below zero need no allocation:
    - by: ann
      create: request
      values: { leave_type: unpaid, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      expect: { allocation: null }
    - by: ann
      create: request
      values: { leave_type: sick, starts_on: 2026-03-02, ends_on: 2026-03-03 }
      confirm: true
      as: flu
    - { by: mia, run: approve, record: flu, confirm: true }
    - { by: mia, run: submit, record: flu, confirm: true }
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: sick, period: y2026, new_days: 5 }
      as: sick_days
    - { by: hugo, run: submit, record: sick_days, expect: { taken: 2, balance: 3 } }

  L5 The last day can be taken, and no more:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-18 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-05-04, ends_on: 2026-05-06, half_day_on: 2026-05-06 }
      error: NOT_ENOUGH_DAYS
      message: 2.00 available
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-05-04, ends_on: 2026-05-05 }
      as: rest
    - { by: mia, run: approve, record: rest }
    - { by: mia, run: submit, record: rest }
    - { by: hugo, read: ann_days, expect: { taken: 10, balance: 0 } }

  L5 Pending requests reserve nothing, so the second one fails later:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-18 }
      as: spring
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-06-08, ends_on: 2026-06-17 }
      as: summer
      expect: { available: 10 }
    - { by: mia, run: approve, record: summer }
    - { by: mia, run: approve, record: spring }
    - { by: mia, run: submit, record: spring }
    - { by: mia, run: submit, record: summer, confirm: true, error: NOT_ENOUGH_DAYS }
    - { by: hugo, read: ann_days, expect: { balance: 2 } }

  L5 A type that may go below zero only warns:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: sick, period: y2026, new_days: 1 }
      as: sick_days
    - { by: hugo, run: submit, record: sick_days }
    - by: ann
      create: request
      values: { leave_type: sick, starts_on: 2026-03-02, ends_on: 2026-03-04 }
      warning: NOT_ENOUGH_DAYS
    - by: ann
      create: request
      values: { leave_type: sick, starts_on: 2026-03-02, ends_on: 2026-03-04 }
      confirm: true
      as: flu
    - { by: mia, run: approve, record: flu, confirm: true }
    - { by: mia, run: submit, record: flu, confirm: true }
    - { by: hugo, read: sick_days, expect: { balance: -2 } }

  L15 Confirming approved leave posts it and marks each day, and cancelling undoes both:
    - { by: hugo, create: attendance, values: { employee: ann, falls_on: 2026-02-27, recorded: absent } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-02-26, ends_on: 2026-03-02, half_day_on: 2026-03-02 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - { by: ann, list: ledger_entry, filter: request == $trip, expect: [{ kind: taken, days: -2.5 }] }
    - by: ann
      list: attendance
      sort: falls_on
      expect: [{ falls_on: 2026-02-26, status: on_leave }, { status: on_leave }, { falls_on: 2026-03-02, status: half_day }]
    - { by: ann, read: ann_days, expect: { balance: 7.5 } }
    - { by: mia, run: cancel, record: trip }
    - by: hugo
      list: ledger_entry
      filter: request == $trip
      expect: [{ days: -2.5 }, { kind: returned, days: 2.5 }]
    - { by: ann, list: attendance, sort: falls_on, expect: [{ falls_on: 2026-02-27, status: absent, request: null }] }
    - { by: hugo, read: ann_days, expect: { taken: 0, balance: 10 } }

  L15 Two half days make one day of leave, and each can be cancelled alone:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-09, half_day_on: 2026-03-09 }
      as: morning
    - by: ann
      create: request
      values: { leave_type: unpaid, starts_on: 2026-03-09, ends_on: 2026-03-09, half_day_on: 2026-03-09 }
      as: afternoon
    - { by: mia, run: approve, record: morning }
    - { by: mia, run: submit, record: morning }
    - { by: mia, run: approve, record: afternoon }
    - { by: mia, run: submit, record: afternoon }
    - { by: ann, list: attendance, sort: falls_on, expect: [{ status: on_leave }] }
    - { by: mia, run: cancel, record: morning }
    - { by: ann, list: attendance, sort: falls_on, expect: [{ status: half_day, request: afternoon }] }
    - { by: mia, run: cancel, record: afternoon }
    - { by: ann, list: attendance, sort: falls_on, expect: [] }

  L15 A rejected request posts nothing:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      as: trip
    - { by: mia, run: reject, record: trip }
    - { by: mia, run: submit, record: trip }
    - { by: hugo, list: ledger_entry, filter: request == $trip, expect: [] }
    - { by: ann, list: attendance, sort: falls_on, expect: [] }

  L15 Not even an admin edits what was posted:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-09 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - { list: ledger_entry, filter: request == $trip, as: entry }
    - { delete: entry, error: LOCKED }
    - { list: attendance, as: marked }
    - { delete: marked, error: LOCKED }
    - { create: attendance, values: { employee: ann, falls_on: 2026-03-09, recorded: absent }, error: NOT_UNIQUE }
