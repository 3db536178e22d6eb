scenarios:
  L1 Leave may start and end on one day, and a half day may be any of its days:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-09 }
      expect: { number: LV-2026-0001, days: 1 }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-16, ends_on: 2026-03-18, half_day_on: 2026-03-17 }
      expect: { days: 2.5 }

  L1 Leave cannot end before it starts:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-10, ends_on: 2026-03-09 }
      error: ENDS_BEFORE_START
      field: ends_on

  L1 A half day cannot lie outside the leave:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-10, ends_on: 2026-03-11, half_day_on: 2026-03-09 }
      error: BAD_HALF_DAY
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-10, ends_on: 2026-03-11, half_day_on: 2026-03-12 }
      error: BAD_HALF_DAY

  L2 Weekends and the person's own holidays cost nothing:
    - by: ann
      create: request
      values: { leave_type: unpaid, starts_on: 2026-04-02, ends_on: 2026-04-07 }
      as: easter
      expect: { days: 2, back_on: 2026-04-08 }
    - { by: ann, update: easter, values: { half_day_on: 2026-04-02 }, expect: { days: 1.5 } }
    - by: bob
      create: request
      values: { leave_type: unpaid, starts_on: 2026-04-02, ends_on: 2026-04-07 }
      expect: { days: 4 }
    - by: ann
      call: days_needed
      input: { leave_type: annual, starts_on: 2026-04-02, ends_on: 2026-04-07 }
      expect: { days: 2, approver: mia }

  L2 Saturday costs a day in a six-day week:
    - { by: hugo, update: office, values: { days_a_week: 6 } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-13, ends_on: 2026-03-16 }
      expect: { days: 3 }

  L2 A type that counts holidays charges every day:
    - { by: hugo, update: annual, values: { counts_holidays: true } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-04-02, ends_on: 2026-04-07 }
      expect: { days: 6 }

  L2 Leave on free days alone is refused:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-04-03, ends_on: 2026-04-06 }
      error: NO_LEAVE_DAYS
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-04-02, ends_on: 2026-04-03, half_day_on: 2026-04-03 }
      error: BAD_HALF_DAY

  L3 Open and approved requests cannot overlap, whatever their types:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11 }
      as: first
    - by: ann
      create: request
      values: { leave_type: unpaid, starts_on: 2026-03-11, ends_on: 2026-03-12 }
      error: OVERLAPS_REQUEST
      message: LV-2026-0001
    - { by: mia, run: approve, record: first }
    - { by: mia, run: submit, record: first }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-10, ends_on: 2026-03-10 }
      error: OVERLAPS_REQUEST
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-12, ends_on: 2026-03-13 }
      as: second
    - { by: ann, update: second, values: { starts_on: 2026-03-11 }, error: OVERLAPS_REQUEST }

  L3 Rejected, cancelled and other people's requests are not in the way:
    - { by: bob, create: request, values: { leave_type: unpaid, starts_on: 2026-03-09, ends_on: 2026-03-11 } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11 }
      as: first
    - { by: mia, run: reject, record: first }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11 }
      as: second
    - { by: mia, run: approve, record: first, error: OVERLAPS_REQUEST }
    - { by: mia, run: approve, record: second }
    - { by: mia, run: submit, record: second }
    - { by: mia, run: cancel, record: second }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10, corrects: second }
      expect: { corrects: second }

  L3 A deleted request cannot come back on top of another:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11 }
      as: first
    - { by: ann, delete: first }
    - { by: ann, create: request, values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11 } }
    - { by: ann, restore: first, error: OVERLAPS_REQUEST }

  L3 Two half days share a date, but not three:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11, half_day_on: 2026-03-11 }
    - by: ann
      create: request
      values: { leave_type: unpaid, starts_on: 2026-03-11, ends_on: 2026-03-12, half_day_on: 2026-03-11 }
      expect: { days: 1.5 }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-11, ends_on: 2026-03-11, half_day_on: 2026-03-11 }
      error: OVERLAPS_REQUEST

  L3 A half day excuses no other overlap:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11, half_day_on: 2026-03-11 }
    - by: ann
      create: request
      values: { leave_type: unpaid, starts_on: 2026-03-11, ends_on: 2026-03-11 }
      error: OVERLAPS_REQUEST
    - by: ann
      create: request
      values: { leave_type: unpaid, starts_on: 2026-03-10, ends_on: 2026-03-11, half_day_on: 2026-03-11 }
      error: OVERLAPS_REQUEST

  L7 The limit on days in a row counts a chain in both directions:
    - { by: hugo, update: annual, values: { max_consecutive: 4 } }
    - { by: ann, create: request, values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-09 } }
    - { by: ann, create: request, values: { leave_type: annual, starts_on: 2026-03-10, ends_on: 2026-03-10 } }
    - { by: ann, create: request, values: { leave_type: annual, starts_on: 2026-03-12, ends_on: 2026-03-12 } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-13, ends_on: 2026-03-13 }
      as: last
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-11, ends_on: 2026-03-11 }
      error: TOO_LONG
    - { by: mia, run: reject, record: last }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-11, ends_on: 2026-03-11 }
      expect: { days: 1 }

  L7 A weekend does not break a chain, but a day at work or another type does:
    - { by: hugo, update: annual, values: { max_consecutive: 3 } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-12 }
      error: TOO_LONG
    - { by: ann, create: request, values: { leave_type: annual, starts_on: 2026-03-11, ends_on: 2026-03-13 } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-16, ends_on: 2026-03-16 }
      error: TOO_LONG
    - { by: ann, create: request, values: { leave_type: annual, starts_on: 2026-03-17, ends_on: 2026-03-19 } }
    - { by: ann, create: request, values: { leave_type: unpaid, starts_on: 2026-03-16, ends_on: 2026-03-16 } }

  L8 Anyone may enter past leave until the policy says otherwise:
    - { by: ann, create: request, values: { leave_type: annual, starts_on: 2026-02-23, ends_on: 2026-02-23 } }
    - { by: hana, create: policy, values: { name: Policy } }
    - { by: ann, create: request, values: { leave_type: annual, starts_on: 2026-02-24, ends_on: 2026-02-24 } }

  L8 Only the policy's role may start leave in the past:
    - { by: hana, create: policy, as: rules, values: { backdating_role: hr } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-02-27, ends_on: 2026-03-02 }
      error: BACKDATED
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-02, ends_on: 2026-03-02 }
      as: day_off
    - { by: ann, update: day_off, values: { starts_on: 2026-02-27 }, error: BACKDATED }
    - by: hugo
      create: request
      values: { leave_type: annual, starts_on: 2026-02-23, ends_on: 2026-02-23, employee: ann }
      as: late
    - { by: mia, run: approve, record: late }
    - { by: mia, run: submit, record: late }
    - { by: hana, update: rules, values: { backdating_role: hr_manager } }
    - by: hugo
      create: request
      values: { leave_type: annual, starts_on: 2026-02-24, ends_on: 2026-02-24, employee: ann }
      error: BACKDATED
    - by: hana
      create: request
      values: { leave_type: annual, starts_on: 2026-02-24, ends_on: 2026-02-24, employee: ann }

  L9 A department's blocked day warns, and only someone exempt approves it:
    - by: hugo
      create: block_list
      as: busy
      values: { name: Busy days, blocked_days: [{ reason: Trade fair, falls_on: 2026-03-10 }], exemptions: [{ person: hana }] }
    - { by: hugo, update: sales, values: { block_list: busy } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11 }
      warning: BLOCKED_DAY_AHEAD
      message: Trade fair
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11 }
      confirm: true
      as: trip
    - { by: mia, run: approve, record: trip, confirm: true, error: BLOCKED_DAY }
    - { by: hugo, run: approve, record: trip, error: BLOCKED_DAY }
    - { by: hana, run: approve, record: trip }
    - { by: hana, run: submit, record: trip }

  L9 A list binds other departments only when it is the whole company's:
    - by: hugo
      create: block_list
      as: busy
      values: { name: Busy days, blocked_days: [{ reason: Stocktaking, falls_on: 2026-03-10 }] }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-11 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: hugo, update: busy, values: { whole_company: true } }
    - { by: mia, run: submit, record: trip, error: BLOCKED_DAY }
    - { by: mia, run: reject, record: trip }
    - { by: mia, run: submit, record: trip }

  L10 Leave may cover an absence, but not a day at work:
    - { by: hugo, create: attendance, values: { employee: ann, falls_on: 2026-02-24, recorded: present } }
    - { by: hugo, create: attendance, as: missed, values: { employee: ann, falls_on: 2026-02-25, recorded: absent } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-02-23, ends_on: 2026-02-25 }
      error: WAS_PRESENT
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-02-25, ends_on: 2026-02-25 }
      as: late
    - { by: mia, run: approve, record: late }
    - { by: mia, run: submit, record: late }
    - { by: hugo, update: missed, values: { recorded: present }, error: BAD_ATTENDANCE }

  L10 Unpaid leave cannot start or end in a period that has been paid:
    - { by: hugo, create: paid_period, values: { employee: ann, starts_on: 2026-02-01, ends_on: 2026-02-28 } }
    - by: ann
      create: request
      values: { leave_type: unpaid, starts_on: 2026-02-27, ends_on: 2026-03-03 }
      error: ALREADY_PAID
    - by: ann
      create: request
      values: { leave_type: unpaid, starts_on: 2026-01-29, ends_on: 2026-02-02 }
      error: ALREADY_PAID
    - { by: ann, create: request, values: { leave_type: unpaid, starts_on: 2026-03-02, ends_on: 2026-03-03 } }
    - { by: ann, create: request, values: { leave_type: annual, starts_on: 2026-02-26, ends_on: 2026-02-27 } }
