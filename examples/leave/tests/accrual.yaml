# 22 days a year are 1.83 a month.
now: 2025-12-30 09:00
setup:
  - { by: hugo, create: leave_type, as: earned, values: { name: Earned leave, accrual: monthly, rounding: half } }
scenarios:
  L20 Each month adds a rounded share, once:
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: earned, period: y2026, annual_days: 22 }
      as: earning
    - { by: hugo, run: submit, record: earning }
    - { at: 2025-12-31 09:00 }
    - { by: hugo, read: earning, expect: { balance: 0 } }
    - { at: 2026-01-31 09:00 }
    - { by: hugo, read: earning, expect: { balance: 2, next_accrual_on: 2026-02-01 } }
    - { at: 2026-02-01 09:00 }
    - { by: hugo, read: earning, expect: { new_days: 4, balance: 4 } }

  L20 The shares stop at the annual figure:
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: earned, period: y2026, annual_days: 22 }
      as: earning
    - { by: hugo, run: submit, record: earning }
    - { at: 2026-11-02 09:00 }
    - { by: hugo, read: earning, expect: { balance: 22 } }
    - { at: 2027-01-02 09:00 }
    - { by: hugo, read: earning, expect: { balance: 22, next_accrual_on: null } }

  L20 A joiner earns the first share in proportion:
    - { by: hugo, update: bob, values: { joined_on: 2026-02-15 } }
    - { by: hugo, update: earned, values: { rounding: quarter } }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: earned, period: y2026, annual_days: 22 }
      as: earning
    - { by: hugo, run: submit, record: earning }
    - { at: 2026-03-02 09:00 }
    - by: hugo
      list: ledger_entry
      filter: allocation == $earning
      expect: [{ kind: earned, days: 1, starts_on: 2026-02-15 }, { days: 1.75, starts_on: 2026-03-01 }]

  L20 Quarterly shares that were missed are made up, and the last is cut to fit:
    - { by: hugo, update: earned, values: { accrual: quarterly, rounding: whole } }
    - { at: 2026-10-05 09:00 }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: earned, period: y2026, annual_days: 22 }
      as: earning
    - { by: hugo, run: submit, record: earning }
    - { wait: 1 day }
    - by: hugo
      list: ledger_entry
      filter: allocation == $earning
      expect: [{ days: 6 }, { days: 6 }, { days: 6 }, { days: 4 }]

  L20 Days may be earned twice a year:
    - { by: hugo, update: earned, values: { accrual: half_yearly } }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: earned, period: y2026, annual_days: 22 }
      as: earning
    - { by: hugo, run: submit, record: earning }
    - { at: 2026-01-02 09:00 }
    - { by: hugo, read: earning, expect: { balance: 11, next_accrual_on: 2026-07-01 } }

  L20 Days may be earned once a year, within the period's cap:
    - { by: hugo, update: earned, values: { accrual: yearly, max_per_period: 20 } }
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: earned, period: y2026, annual_days: 22 }
      as: earning
    - { by: hugo, run: submit, record: earning }
    - { at: 2026-01-02 09:00 }
    - { by: hugo, read: earning, expect: { balance: 20, next_accrual_on: null } }

  L20 A type that is granted at once earns nothing:
    - by: hugo
      create: allocation
      values: { employee: bob, leave_type: annual, period: y2026, annual_days: 22 }
      error: NOT_EARNED
