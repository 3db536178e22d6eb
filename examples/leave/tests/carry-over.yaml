# Ann has 8 days left from 2025. Up to 5 carry over, and they last until Tuesday 31 March.
setup:
  - by: hugo
    create: leave_type
    as: holiday
    values: { name: Holiday, carries_over: true, max_carried: 5, carried_last_for: 90 }
  - by: hugo
    create: allocation
    values: { employee: ann, leave_type: holiday, period: y2025, new_days: 8 }
    as: last_year
  - { by: hugo, run: submit, record: last_year }
scenarios:
  L19 Unused days carry over up to the cap, and the earlier allocation expires:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2026, new_days: 4, carry_over: true }
      as: this_year
    - by: hugo
      run: submit
      record: this_year
      expect: { carried_days: 5, carried_until: 2026-03-31, total: 9, balance: 9 }
    - { by: hugo, read: last_year, expect: { status: expired, balance: 0, carried_into: this_year } }

  L19 Below the cap, what is left of the latest allocation carries over:
    - by: hugo
      create: leave_period
      as: y2024
      values: { name: Year 2024, starts_on: 2024-01-01, ends_on: 2024-12-31 }
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2024, new_days: 20 }
      as: long_ago
    - { by: hugo, run: submit, record: long_ago }
    - by: ann
      create: request
      values: { leave_type: holiday, starts_on: 2025-12-08, ends_on: 2025-12-12 }
      as: winter
    - { by: mia, run: approve, record: winter }
    - { by: mia, run: submit, record: winter }
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2026, new_days: 4, carry_over: true }
      as: this_year
    - { by: hugo, run: submit, record: this_year, expect: { carried_days: 3 } }
    - { by: hugo, read: long_ago, expect: { status: submitted, balance: 20 } }

  L19 Days that were carried over cannot be taken in the old period too:
    - by: ann
      create: request
      values: { leave_type: holiday, starts_on: 2025-12-08, ends_on: 2025-12-08 }
      as: winter
    - { by: mia, run: approve, record: winter }
    - { by: mia, run: submit, record: winter }
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2026, new_days: 4, carry_over: true }
      as: this_year
    - { by: hugo, run: submit, record: this_year }
    - by: ann
      create: request
      values: { leave_type: holiday, starts_on: 2025-12-09, ends_on: 2025-12-09 }
      error: ALLOCATION_EXPIRED
    - { by: mia, run: cancel, record: winter, warning: DAYS_WILL_LAPSE }
    - { by: mia, run: cancel, record: winter, confirm: true }
    - { by: hugo, read: last_year, expect: { taken: 0, balance: 0 } }

  L19 Cancelling the new allocation gives the earlier one its days back:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2026, new_days: 4, carry_over: true }
      as: this_year
    - { by: hugo, run: submit, record: this_year }
    - { by: hugo, run: cancel, record: this_year, expect: { balance: 0 } }
    - { by: hugo, read: last_year, expect: { status: submitted, balance: 8 } }

  L19 Nothing carries over unless it is asked for and the type allows it:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2026, new_days: 4 }
      as: this_year
    - { by: hugo, run: submit, record: this_year, expect: { total: 4 } }
    - { by: hugo, read: last_year, expect: { status: submitted } }
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: sick, period: y2026, carry_over: true }
      error: NO_CARRY_OVER

  L6 Carried days are spent first, and the rest of them lapse after their last day:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2026, new_days: 4, carry_over: true }
      as: this_year
    - { by: hugo, run: submit, record: this_year }
    - by: ann
      create: request
      values: { leave_type: holiday, starts_on: 2026-03-09, ends_on: 2026-03-11 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - { by: ann, call: balance, input: { leave_type: holiday, as_of: 2026-03-31 }, expect: { days: 6 } }
    - { by: ann, call: balance, input: { leave_type: holiday, as_of: 2026-04-01 }, expect: { days: 4 } }
    - { at: 2026-03-31 23:00 }
    - { by: hugo, read: this_year, expect: { balance: 6 } }
    - { at: 2026-04-03 09:00 }
    - by: hugo
      list: ledger_entry
      filter: allocation == $this_year && kind == 'lapsed'
      expect: [{ days: -2, starts_on: 2026-04-01 }]
    - { by: hugo, read: this_year, expect: { balance: 4 } }

  L6 Leave across the last day is posted in two parts:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2026, new_days: 4, carry_over: true }
      as: this_year
    - { by: hugo, run: submit, record: this_year }
    - by: ann
      create: request
      values: { leave_type: holiday, starts_on: 2026-03-30, ends_on: 2026-04-08, half_day_on: 2026-03-30 }
      as: easter
    - { by: mia, run: approve, record: easter }
    - { by: mia, run: submit, record: easter }
    - by: hugo
      list: ledger_entry
      filter: request == $easter
      expect: [{ days: -1.5, starts_on: 2026-03-30, ends_on: 2026-03-31 }, { days: -4, starts_on: 2026-04-01, ends_on: 2026-04-08 }]

  L6 Carried days cannot pay for the part after their last day:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2026, new_days: 4, carry_over: true }
      as: this_year
    - { by: hugo, run: submit, record: this_year }
    - by: ann
      create: request
      values: { leave_type: holiday, starts_on: 2026-03-30, ends_on: 2026-04-09 }
      error: NOT_ENOUGH_DAYS
    - by: ann
      create: request
      values: { leave_type: holiday, starts_on: 2026-05-04, ends_on: 2026-05-08 }
      error: NOT_ENOUGH_DAYS
    - by: ann
      create: request
      values: { leave_type: holiday, starts_on: 2026-03-09, ends_on: 2026-03-19 }
      expect: { days: 9 }

  L6 Leave that is booked or cancelled after the last day corrects what lapsed:
    - by: hugo
      create: allocation
      values: { employee: ann, leave_type: holiday, period: y2026, new_days: 4, carry_over: true }
      as: this_year
    - { by: hugo, run: submit, record: this_year }
    - { at: 2026-04-02 09:00 }
    - by: ann
      create: request
      values: { leave_type: holiday, starts_on: 2026-03-09, ends_on: 2026-03-11 }
      as: late
    - { by: mia, run: approve, record: late }
    - { by: mia, run: submit, record: late }
    - { by: hugo, read: this_year, expect: { taken: 3, balance: 4 } }
    - { by: mia, run: cancel, record: late }
    - { by: hugo, read: this_year, expect: { taken: 0, balance: 4 } }
