format: 1

app:
  name: Leave
  purpose: >
    HR grants each person days of leave for a period. People ask for time off, their approver
    decides and confirms, and a ledger keeps every balance.
  timezone: Europe/London
  locale: en-GB

constants:
  HALF_DAY: { value: 0.5, help: What a half day costs. }

entities:
  user:
    label: Person
    plural: People
    comments: [hr]
    define:
      default_approver: >
        coalesce(leave_approver, department.approvers.sort_by(a, a.position).first().approver)
      holidays: holiday_list.holidays.map(h, h.falls_on)
      # Someone without a holiday list works from Monday to Friday.
      last_workday: coalesce(holiday_list.days_a_week, 5)
    fields:
      department: { type: ref, to: department, inverse: members }
      leave_approver: { type: ref, to: user, help: "When empty, the department's first approver decides." }
      holiday_list: { type: ref, to: holiday_list }
      joined_on: date

  request:
    label: Leave request
    comments: [hr] # Colleagues read a confirmed request too.
    title: number
    key: number
    define:
      is_live: status != 'cancelled' && decision != 'rejected'
      # True up to and including the write that confirms the request.
      is_pending: (old == null || old.status == 'draft') && decision != 'rejected'
      has_new_dates: starts_on != old.starts_on || ends_on != old.ends_on || employee != old.employee
      leave_dates: >
        dates(starts_on, ends_on).filter(d,
          leave_type.counts_holidays || (weekday(d) <= employee.last_workday && !(d in employee.holidays)))
      colliding: >
        employee.requests.filter(r, r != self && r.is_live && r.starts_on <= ends_on && r.ends_on >= starts_on)
      # Two requests may meet on one date alone, where both take half of it and no third does.
      clashes: >
        colliding.filter(r, r.half_day_on == null || r.half_day_on != half_day_on
          || greatest(r.starts_on, starts_on) != least(r.ends_on, ends_on)
          || colliding.exists(third, third != r && third.half_day_on == half_day_on))
      allocations_met: >
        employee.allocations.filter(a,
          a.is_granted && a.leave_type == leave_type && a.starts_on <= ends_on && a.ends_on >= starts_on)
      needs_allocation: "!leave_type.unpaid && !leave_type.allow_negative && starts_on <= ends_on"
      # The part that carried-over days can still pay for.
      early_days: >
        leave_dates.filter(d, allocation.carried_until == null || d <= allocation.carried_until)
          .sum(d, d == half_day_on ? HALF_DAY : 1)
      # A chain runs from the nearest request that nothing leads into, to the nearest that nothing follows.
      alike: employee.requests.filter(r, r.is_live && r.leave_type == leave_type)
      chain_starts_on: >
        alike.filter(r, r.starts_on <= starts_on
          && !alike.exists(before, before.starts_on < r.starts_on && before.back_on >= r.starts_on))
          .max(r, r.starts_on)
      chain_ends_on: >
        alike.filter(r, r.ends_on >= ends_on
          && !alike.exists(after, after.ends_on > r.ends_on && after.starts_on <= r.back_on))
          .min(r, r.ends_on)
      chain_days: alike.filter(r, r.starts_on >= chain_starts_on && r.ends_on <= chain_ends_on).sum(r, r.days)
      blocked_days: >
        db.blocked_day.filter(b, b.falls_on >= starts_on && b.falls_on <= ends_on
          && (b.block_list.whole_company || b.block_list == employee.department.block_list)
          && !b.block_list.exemptions.exists(e, e.person == me))
          .sort_by(b, b.falls_on)
      days_present: >
        employee.attendance.filter(a, a.recorded == 'present' && a.falls_on >= starts_on && a.falls_on <= ends_on)
    fields:
      number: { type: sequence, pattern: "LV-{year}-{0000}" }
      employee: { type: ref, to: user, required: true, initial: me, inverse: requests }
      leave_type: { type: ref, to: leave_type, required: true }
      starts_on: { type: date, required: true, label: First day }
      ends_on: { type: date, required: true, label: Last day }
      half_day_on: { type: date, help: "If you take only half of one of these days, say which." }
      reason: { type: longtext, help: Only your approver and HR can read this. }
      away_note: { type: text, max: 120, label: Note for colleagues, help: Such as who stands in for you. }
      approver:
        type: ref
        to: user
        initial: employee.default_approver
        help: Leave this empty for your usual approver.
        where: >
          it == employee.leave_approver
          || employee.department.approvers.exists(a, a.approver == it)
          || ancestors(employee.department, 'parent').exists(d, d.approvers.exists(a, a.approver == it))
      corrects:
        type: ref
        to: request
        where: it.status == 'cancelled' && it.employee == employee
        help: A cancelled request that this one replaces.
      decision:
        type: state
        values:
          open: { color: yellow }
          approved: { color: green }
          rejected: { color: red }
      status:
        type: state
        values:
          draft: { label: Pending, color: gray }
          submitted: { label: Confirmed, color: blue }
          cancelled: { color: red }
      decided_by: { type: ref, to: user, readonly: true }
      decision_note: { type: longtext, readonly: true, show_when: decision_note != null }
      days: { type: decimal, scale: 1, readonly: true }
      back_on: { type: date, readonly: true, label: Back at work }
      allocation: { type: ref, to: allocation, readonly: true, inverse: requests }
      available:
        { type: decimal, readonly: true, label: Days available, help: What was left for these dates before this request. }

  allocation:
    title: number
    key: number
    define:
      is_granted: status in ['submitted', 'expired']
      leave_entries: entries.filter(e, e.kind in ['taken', 'returned'])
      # Carried-over days pay for all leave up to their last day, as far as they reach.
      carried_spent: >
        least(carried_days, 0 - leave_entries.filter(e, carried_until == null || e.ends_on <= carried_until).sum(e, e.days))
      carried_left: carried_days - carried_spent
      new_left: new_days - (taken - carried_spent)
      # Days that have a last day of their own are not carried a second time.
      unused: "greatest(0, new_left + (carried_until == null ? carried_left : 0))"
      # What the ledger shows beyond what can still be taken.
      to_lapse: >
        status == 'expired' ? balance - least(new_left, 0)
          : status == 'submitted' ? balance - new_left - (carried_until < today ? 0 : carried_left) : 0
      siblings: employee.allocations.filter(a, a != self && a.is_granted && a.leave_type == leave_type)
      earlier: siblings.filter(a, a.ends_on < starts_on).sort_by(a, a.ends_on).last()
      room_in_period: leave_type.max_per_period - siblings.filter(a, a.period == period).sum(a, a.new_days)
      earns_from: greatest(starts_on, employee.joined_on)
      left_to_earn: least(annual_days, room_in_period) - new_days
      step: leave_type.accrual_months
    fields:
      number: { type: sequence, pattern: "AL-{year}-{0000}" }
      employee: { type: ref, to: user, required: true, inverse: allocations }
      leave_type: { type: ref, to: leave_type, required: true, where: "!it.unpaid" }
      period: { type: ref, to: leave_period, required: true, inverse: allocations }
      starts_on: { type: date, required: true, initial: period.starts_on, label: From }
      ends_on: { type: date, required: true, initial: period.ends_on, label: To }
      new_days: { type: decimal, required: true, min: 0, default: 0 }
      annual_days:
        { type: decimal, min: 0, label: Days earned a year, help: For a leave type that is earned bit by bit. }
      carry_over: { type: boolean, default: false, help: Bring along the unused days of the allocation before. }
      corrects:
        type: ref
        to: allocation
        where: it.status == 'cancelled' && it.employee == employee
        help: A cancelled allocation that this one replaces.
      status:
        type: state
        values:
          draft: { color: gray }
          submitted: { label: Granted, color: green }
          expired: { color: orange }
          cancelled: { color: red }
      carried_days: { type: decimal, readonly: true, default: 0, label: Carried over }
      carried_until: { type: date, readonly: true, label: Use carried days by }
      carried_into: { type: ref, to: allocation, readonly: true }
      next_accrual_on: { type: date, readonly: true, label: Next days earned on }
      total: { type: decimal, formula: new_days + carried_days }
      taken: { type: decimal, formula: "0 - leave_entries.sum(e, e.days)" }
      balance: { type: decimal, formula: "entries.sum(e, e.days)" }

  ledger_entry:
    plural: Ledger entries
    title: number
    fields:
      number: { type: sequence, pattern: "LE-{00000}" }
      employee: { type: ref, to: user, required: true, readonly: true, inverse: ledger }
      leave_type: { type: ref, to: leave_type, required: true, readonly: true }
      kind:
        type: choice
        required: true
        readonly: true
        values:
          granted: { color: green }
          carried: { label: Carried over, color: teal }
          earned: { color: green }
          resized: { color: violet }
          taken: { color: blue }
          returned: { color: cyan }
          lapsed: { color: orange }
          withdrawn: { color: red }
      days: { type: decimal, required: true, readonly: true }
      starts_on: { type: date, required: true, readonly: true, label: From }
      ends_on: { type: date, required: true, readonly: true, label: To }
      allocation: { type: ref, to: allocation, readonly: true, inverse: entries }
      request: { type: ref, to: request, readonly: true, inverse: entries }

  attendance:
    plural: Attendance
    title: falls_on
    fields:
      employee: { type: ref, to: user, required: true, inverse: attendance }
      falls_on: { type: date, required: true, initial: today, label: Date }
      recorded:
        type: choice
        label: Recorded as
        values: { present: { color: green }, absent: { color: red } }
      request: { type: ref, to: request, readonly: true, inverse: attendance }
      other_half: { type: ref, to: request, readonly: true, help: A second half-day request on the same date. }
      status:
        type: choice
        values:
          present: { color: green }
          absent: { color: red }
          half_day: { color: cyan }
          on_leave: { color: blue }
        formula: >
          request == null ? (recorded == 'present' ? 'present' : 'absent')
            : request.half_day_on == falls_on && other_half == null ? 'half_day' : 'on_leave'

  paid_period:
    help: Days for which a person's salary has been paid.
    title: starts_on
    fields:
      employee: { type: ref, to: user, required: true, inverse: paid_periods }
      starts_on: { type: date, required: true, label: From }
      ends_on: { type: date, required: true, label: To }

  leave_type:
    define:
      accrual_months: >
        accrual == 'monthly' ? 1 : accrual == 'quarterly' ? 3 : accrual == 'half_yearly' ? 6 : 12
      rounding_unit: >
        rounding == 'whole' ? 1 : rounding == 'half' ? 0.5 : rounding == 'quarter' ? 0.25 : 0.01
    fields:
      name: { type: text, required: true, unique: true }
      unpaid: { type: boolean, default: false, help: Needs no allocation. }
      allow_negative: { type: boolean, default: false, label: May go below zero }
      counts_holidays: { type: boolean, default: false, help: Weekends and holidays within the leave cost a day too. }
      max_consecutive: { type: integer, min: 1, label: Most days in a row }
      max_per_period: { type: decimal, min: 0, label: Most new days in a period }
      carries_over: { type: boolean, default: false }
      max_carried: { type: decimal, min: 0, label: Most days carried over, show_when: carries_over }
      carried_last_for: { type: integer, min: 1, label: Carried days last for, show_when: carries_over }
      accrual:
        type: choice
        label: Earned
        help: When empty, all days are granted at once.
        values: [monthly, quarterly, half_yearly, yearly]
      rounding:
        show_when: accrual != null
        type: choice
        label: Earned days are rounded to
        values: { quarter: { label: A quarter day }, half: { label: A half day }, whole: { label: A whole day } }

  leave_period:
    fields:
      name: { type: text, required: true, unique: true }
      starts_on: { type: date, required: true, label: From }
      ends_on: { type: date, required: true, label: To }

  department:
    fields:
      name: { type: text, required: true, unique: true }
      parent: { type: ref, to: department, label: Part of }
      block_list: { type: ref, to: block_list }

  department_approver:
    title: approver
    fields:
      department: { type: ref, to: department, owned: true, inverse: approvers }
      approver: { type: ref, to: user, required: true }
      position: { type: integer, required: true, min: 1, default: 1, help: The lowest is the usual approver. }

  holiday_list:
    fields:
      name: { type: text, required: true, unique: true }
      days_a_week:
        { type: integer, required: true, min: 1, max: 7, default: 5, label: Working days a week, help: Counted from Monday. }

  holiday:
    fields:
      holiday_list: { type: ref, to: holiday_list, owned: true, inverse: holidays }
      name: { type: text, required: true }
      falls_on: { type: date, required: true, label: Date }

  block_list:
    help: Days on which leave is not approved.
    fields:
      name: { type: text, required: true, unique: true }
      whole_company:
        { type: boolean, default: false, help: "Otherwise, it binds the departments that name it." }

  blocked_day:
    fields:
      block_list: { type: ref, to: block_list, owned: true, inverse: blocked_days }
      reason: { type: text, required: true }
      falls_on: { type: date, required: true, label: Date }

  exemption:
    title: person
    fields:
      block_list: { type: ref, to: block_list, owned: true, inverse: exemptions }
      person: { type: ref, to: user, required: true, label: May still approve }

  policy:
    plural: Policy
    fields:
      name: { type: text, required: true, default: Leave policy }
      backdating_role:
        type: choice
        label: Who may enter past leave
        help: When empty, everyone may.
        values: { approver: { label: Approvers }, hr: { label: HR }, hr_manager: { label: HR managers } }
      forbid_self_approval: { type: boolean, default: false, label: Nobody approves their own leave }

workflows:
  request:
    approve:
      state: decision
      from: [open, rejected]
      to: approved
      when: status == 'draft'
      error: ALREADY_CONFIRMED
      do:
        - set: { decided_by: me, decision_note: null }
    reject:
      state: decision
      from: [open, approved]
      to: rejected
      when: status == 'draft'
      error: ALREADY_CONFIRMED
      input:
        note: { type: longtext, label: Why }
      do:
        - set: { decided_by: me, decision_note: input.note }
    submit:
      label: Confirm
      help: Makes the decision final, and books approved leave.
      state: status
      from: draft
      to: submitted
      when: decision != 'open'
      error: UNDECIDED
      do:
        - notify: employee
          message: "{number}, your leave from {starts_on} to {ends_on}: {decision}."
    cancel:
      label: Cancel request
      inbox: false
      state: status
      from: submitted
      to: cancelled
      do:
        - for: { entry: entries }
          create: ledger_entry
          copy: entry
          values: { kind: "'returned'", days: 0 - entry.days }
        - update: employee.attendance.filter(a, a.request == self || a.other_half == self)
          values: { request: "it.request == self ? it.other_half : it.request", other_half: null }
        - delete: employee.attendance.filter(a, a.request == null && a.recorded == null)
        - notify: employee
          message: "{number}, your leave from {starts_on} to {ends_on}, was cancelled."

    # Triggers run in this order: a request is counted before it is booked.
    reopen:
      label: Reopened after a change
      on: [update]
      state: decision
      from: [approved, rejected]
      to: open
      when: has_new_dates || half_day_on != old.half_day_on || leave_type != old.leave_type
      do:
        - set: { decided_by: null, decision_note: null }
    count_days:
      on: [create, update, approve, submit]
      when: is_pending
      do:
        - set:
            days: "leave_dates.sum(d, d == half_day_on ? HALF_DAY : 1)"
            back_on: >
              dates(ends_on + days(1), ends_on + days(31))
                .filter(d, weekday(d) <= employee.last_workday && !(d in employee.holidays)).first()
            allocation: allocations_met.sort_by(a, a.starts_on).first()
        - set: { available: "allocation.new_left + least(allocation.carried_left, early_days)" }
    book:
      on: [submit]
      when: decision == 'approved'
      do:
        - if: early_days > 0
          create: ledger_entry
          copy: self
          values:
            kind: "'taken'"
            request: self
            days: 0 - early_days
            ends_on: least(ends_on, allocation.carried_until)
        - if: days > early_days
          create: ledger_entry
          copy: self
          values:
            kind: "'taken'"
            request: self
            days: early_days - days
            starts_on: greatest(starts_on, allocation.carried_until + days(1))
        - for: { date_off: leave_dates }
          do:
            - update: employee.attendance.filter(a, a.falls_on == date_off)
              values: { request: "coalesce(it.request, self)", other_half: "it.request == null ? null : self" }
            - if: "!employee.attendance.exists(a, a.falls_on == date_off)"
              create: attendance
              values: { employee: employee, falls_on: date_off, request: self }
    tell_approver:
      on: [create, update]
      when: decision == 'open' && (approver != old.approver || old.decision != 'open')
      do:
        - notify: approver
          message: "{employee.name} asks for leave from {starts_on} to {ends_on}."

  allocation:
    submit:
      label: Grant
      from: draft
      to: submitted
      do:
        - if: carry_over && earlier.status == 'submitted'
          do:
            - set:
                carried_days: least(earlier.unused, leave_type.max_carried)
                carried_until: starts_on + days(leave_type.carried_last_for - 1)
            - update: earlier
              values: { carried_into: self }
        - if: carried_days > 0
          create: ledger_entry
          copy: self
          values:
            kind: "'carried'"
            allocation: self
            days: carried_days
            ends_on: least(ends_on, carried_until)
        - if: new_days > 0
          create: ledger_entry
          copy: self
          values: { kind: "'granted'", allocation: self, days: new_days }
        # Leave that was taken on credit before there was an allocation.
        - update: >
            employee.ledger.filter(e,
              e.allocation == null && e.leave_type == leave_type && e.starts_on <= ends_on && e.ends_on >= starts_on)
          values: { allocation: self }
        - if: annual_days != null
          set:
            next_accrual_on: >
              range(0, 24).map(n, period.starts_on + months(n * step)).filter(d, d <= earns_from).last()
    resize:
      label: Change the days
      from: submitted
      input:
        new_days: { type: decimal, required: true, min: 0, help: "The new figure, without carried-over days." }
      do:
        - if: input.new_days != new_days
          create: ledger_entry
          copy: self
          values: { kind: "'resized'", allocation: self, days: input.new_days - new_days }
        - set: { new_days: input.new_days }
    cancel:
      label: Cancel allocation
      inbox: false
      from: submitted
      to: cancelled
      when: taken == 0
      error: ALLOCATION_USED
      do:
        - if: balance != 0
          create: ledger_entry
          copy: self
          values: { kind: "'withdrawn'", allocation: self, days: 0 - balance }
        - update: siblings.filter(a, a.carried_into == self)
          values: { carried_into: null }

    expire:
      on: [update]
      from: submitted
      to: expired
      when: carried_into != null
      do: &lapse
        - if: to_lapse != 0
          create: ledger_entry
          copy: self
          values: { kind: "'lapsed'", allocation: self, days: 0 - to_lapse, starts_on: today, ends_on: today }
    revive: { on: [update], from: expired, to: submitted, when: carried_into == null, do: *lapse }
    lapse: { every: "0 1 * * *", from: submitted, when: carried_until < today && to_lapse != 0, do: *lapse }

    # Each share is earned on the first day of its stretch. Shares that were missed are made up.
    accrue:
      label: Earn days
      every: "0 2 * * *"
      from: submitted
      when: next_accrual_on <= today
      do:
        - for:
            due: range(0, 24).map(n, next_accrual_on + months(n * step)).filter(d, d <= least(today, ends_on))
          do:
            - if: left_to_earn > 0
              do:
                - create: ledger_entry
                  copy: self
                  as: share
                  values:
                    kind: "'earned'"
                    allocation: self
                    starts_on: greatest(due, earns_from)
                    days: >
                      least(left_to_earn, leave_type.rounding_unit * round(
                        annual_days * step * days_between(greatest(due, earns_from), due + months(step))
                          / (12 * days_between(due, due + months(step)) * leave_type.rounding_unit), 0))
                - set: { new_days: new_days + share.days }
            - set: { next_accrual_on: "due + months(step) <= ends_on ? due + months(step) : null" }

  ledger_entry:
    # Leave that is booked or cancelled late changes how many days have lapsed.
    correct_lapse:
      on: [create]
      when: request != null && allocation.to_lapse != 0
      do:
        - create: ledger_entry
          copy: self
          values: { kind: "'lapsed'", days: 0 - allocation.to_lapse, request: null, starts_on: today, ends_on: today }

rules:
  request:
    - lock: status != 'draft'
      except: [away_note]
    - check: employee.active
      when: is_pending
      field: employee
      error: INACTIVE_EMPLOYEE
    - check: starts_on <= ends_on
      field: ends_on
      error: ENDS_BEFORE_START
    - check: half_day_on in leave_dates
      when: is_pending && half_day_on != null
      field: half_day_on
      error: BAD_HALF_DAY
    - check: days > 0
      when: is_pending && starts_on <= ends_on
      field: ends_on
      error: NO_LEAVE_DAYS
    - check: clashes.size() == 0
      when: is_pending
      field: starts_on
      error: OVERLAPS_REQUEST
    - check: allocations_met.size() < 2
      when: is_pending && needs_allocation
      field: ends_on
      error: SPANS_ALLOCATIONS
    - check: allocation.starts_on <= starts_on && allocation.ends_on >= ends_on
      when: is_pending && needs_allocation && allocations_met.size() < 2
      field: leave_type
      error: NO_ALLOCATION
    - check: allocation.status != 'expired'
      when: is_pending
      field: starts_on
      error: ALLOCATION_EXPIRED
    - check: allocation.status != 'expired'
      on: [cancel]
      when: decision == 'approved'
      warn: true
      error: DAYS_WILL_LAPSE
    - check: days <= coalesce(available, 0)
      when: is_pending && days > 0 && !leave_type.unpaid && (allocation != null || leave_type.allow_negative)
      warn: leave_type.allow_negative
      field: ends_on
      error: NOT_ENOUGH_DAYS
    - check: chain_days <= leave_type.max_consecutive
      when: is_pending && leave_type.max_consecutive != null
      field: ends_on
      error: TOO_LONG
    - check: >
        db.policy.all(p, p.backdating_role == null
          || (p.backdating_role == 'approver' && has_role('approver'))
          || (p.backdating_role == 'hr' && has_role('hr'))
          || (p.backdating_role == 'hr_manager' && has_role('hr_manager')))
      when: starts_on < today && has_new_dates
      field: starts_on
      error: BACKDATED
    - check: blocked_days.size() == 0
      when: has_new_dates
      warn: true
      error: BLOCKED_DAY_AHEAD
    - check: blocked_days.size() == 0
      on: [approve, submit]
      when: decision == 'approved'
      error: BLOCKED_DAY
    - check: days_present.size() == 0
      when: is_pending
      field: starts_on
      error: WAS_PRESENT
    - check: >
        !employee.paid_periods.exists(p,
          (p.starts_on <= starts_on && starts_on <= p.ends_on) || (p.starts_on <= ends_on && ends_on <= p.ends_on))
      when: is_pending && leave_type.unpaid
      field: starts_on
      error: ALREADY_PAID
    - check: decided_by != employee
      on: [approve, submit]
      when: decision == 'approved' && db.policy.exists(p, p.forbid_self_approval)
      error: OWN_LEAVE

  allocation:
    - lock: status != 'draft'
    - always: period.starts_on <= starts_on && starts_on <= ends_on && ends_on <= period.ends_on
      when: status != 'cancelled'
      error: OUTSIDE_PERIOD
    - no_overlap: { from: starts_on, to: ends_on, per: [employee, leave_type] }
      when: is_granted
      error: OVERLAPS_ALLOCATION
    - check: new_days <= room_in_period
      when: leave_type.max_per_period != null && (new_days > coalesce(old.new_days, 0) || old.status == 'draft')
      field: new_days
      error: OVER_ALLOCATED
    - check: new_left >= 0
      on: [resize]
      when: new_days < old.new_days
      warn: leave_type.allow_negative
      error: BELOW_DAYS_TAKEN
    - check: leave_type.carries_over
      when: carry_over && (old == null || old.status == 'draft')
      field: carry_over
      error: NO_CARRY_OVER
    - check: leave_type.accrual != null
      when: annual_days != null && (old == null || old.status == 'draft')
      field: annual_days
      error: NOT_EARNED

  ledger_entry:
    - lock: "true"

  attendance:
    - unique: [employee, falls_on]
    - lock: request != null
      except: [recorded]
    - check: (recorded == 'present' && request == null) || recorded == 'absent' || (recorded == null && request != null)
      when: old == null || recorded != old.recorded
      field: recorded
      error: BAD_ATTENDANCE

  paid_period:
    - { check: starts_on <= ends_on, field: ends_on, error: ENDS_BEFORE_START }

  leave_period:
    - { check: starts_on <= ends_on, field: ends_on, error: ENDS_BEFORE_START }
    - { no_overlap: { from: starts_on, to: ends_on }, error: OVERLAPS_PERIOD }

  policy:
    - { check: others.size() == 0, error: ONE_POLICY }

roles:
  employee:
    grants:
      - { entity: user, can: [read], fields: [name, email, department] }
      - { entity: user, can: [read], where: self == me }
      - { entity: leave_type, can: [read] }
      - { entity: leave_period, can: [read] }
      - { entity: department, can: [read] }
      - { entity: holiday_list, can: [read] }
      - { entity: block_list, can: [read] }
      - { entity: allocation, can: [read], where: employee == me && status != 'draft' }
      - { entity: ledger_entry, can: [read], where: employee == me }
      - { entity: attendance, can: [read], where: employee == me }
      - { entity: request, can: [read, delete], where: employee == me }
      - entity: request
        can: [create, update]
        where: employee == me
        fields: [leave_type, starts_on, ends_on, half_day_on, reason, away_note, approver, corrects]
      # Being named on a request is enough to confirm it. Deciding it also takes the approver role.
      - { entity: request, can: [read, submit], where: approver == me }
      # Colleagues see who is away, but not why.
      - entity: request
        can: [read]
        where: employee.department == me.department && decision == 'approved' && status == 'submitted'
        fields: [number, employee, starts_on, ends_on, half_day_on, back_on, away_note, decision, status]
  approver:
    includes: [employee]
    grants:
      - { entity: request, can: [approve, reject], where: approver == me && status == 'draft' }
      - { entity: request, can: [cancel], where: approver == me }
  hr:
    label: HR
    includes: [approver]
    grants:
      - { entity: user, can: [read] }
      - { entity: user, can: [update], fields: [department, leave_approver, holiday_list, joined_on] }
      - { entity: request, can: [read, create, update, delete, submit, cancel] }
      - { entity: request, can: [approve, reject], where: status == 'draft' }
      - { entity: allocation, can: [read, create, update, delete, submit, resize, cancel] }
      - { entity: ledger_entry, can: [read] }
      - { entity: attendance, can: [read, create, update, delete] }
      - { entity: paid_period, can: [read, create, update, delete] }
      - { entity: leave_type, can: [create, update, delete] }
      - { entity: leave_period, can: [create, update, delete] }
      - { entity: department, can: [create, update, delete] }
      - { entity: holiday_list, can: [create, update, delete] }
      - { entity: block_list, can: [create, update, delete] }
      - { entity: policy, can: [read] }
  hr_manager:
    label: HR manager
    includes: [hr]
    grants:
      - { entity: policy, can: [create, update] }

screens:
  my_leave:
    type: table
    entity: request
    where: employee == me
    columns: [number, leave_type, starts_on, ends_on, days, decision, status, approver]
    sort: [-starts_on]
  my_balances:
    type: table
    entity: allocation
    where: employee == me && status == 'submitted' && ends_on >= today
    columns: [number, leave_type, ends_on, new_days, carried_days, carried_until, taken, balance]
  who_is_away:
    type: table
    entity: request
    where: decision == 'approved' && status == 'submitted' && ends_on >= today
    columns: [number, employee, starts_on, ends_on, back_on, away_note]
    sort: [starts_on]
  away_when:
    type: timeline
    label: Who is away when
    help: Drag along your row to ask for leave. Of your colleagues, you see those in your department.
    entity: request
    where: status != 'cancelled' && decision != 'rejected'
    from: starts_on
    to: ends_on
    by: employee
    color: decision
    card: [leave_type, decision]
  team_calendar:
    type: calendar
    entity: request
    where: status != 'cancelled' && decision != 'rejected'
    from: starts_on
    to: ends_on
    color: decision
    card: [employee, leave_type]
  ask_for_leave:
    type: form
    entity: request
    help: Your approver is told at once. Weekends and holidays cost nothing.
    fields: [leave_type, starts_on, ends_on, half_day_on, reason, away_note]
    thanks: Your request is with your approver. You will get a notice when it is confirmed.
  to_decide:
    type: table
    section: Approving
    entity: request
    where: approver == me && status == 'draft'
    columns: [number, employee, leave_type, starts_on, ends_on, days, available, decision]
    sort: [starts_on]
    colors: [{ when: starts_on <= today + days(7), color: orange, label: Starts within a week, cells: [starts_on] }]
    roles: [approver]
  decisions:
    type: board
    section: Approving
    entity: request
    where: status == 'draft'
    by: decision
    card: [employee, leave_type, starts_on, days]
    sort: [starts_on]
    roles: [approver]
  overview:
    type: dashboard
    section: HR
    roles: [hr]
    tiles:
      - label: Away today
        entity: request
        where: decision == 'approved' && status == 'submitted' && starts_on <= today && ends_on >= today
      - { label: Awaiting a decision, entity: request, where: decision == 'open' && status == 'draft' }
      - { label: Days booked, entity: allocation, sum: taken, where: status == 'submitted' && ends_on >= today }
      - { label: Days left, entity: allocation, sum: balance, where: status == 'submitted' && ends_on >= today }
      - label: Days of leave by month
        help: Counted in the month in which the leave starts.
        entity: request
        sum: days
        where: decision == 'approved' && status == 'submitted'
        group: start_of(starts_on, 'month')
      - label: Days by type
        entity: request
        sum: days
        where: decision == 'approved' && status == 'submitted'
        group: leave_type
        chart: pie
      - { screen: team_calendar }
  all_requests:
    type: table
    section: HR
    entity: request
    columns: [number, employee, leave_type, starts_on, ends_on, days, decision, status]
    sort: [-starts_on]
    roles: [hr]
  allocations:
    type: table
    section: HR
    entity: allocation
    columns: [number, employee, leave_type, period, total, taken, balance, status]
    sort: [-starts_on]
    roles: [hr]
  ledger:
    type: table
    section: HR
    entity: ledger_entry
    columns: [number, employee, leave_type, kind, days, starts_on, ends_on, request]
    sort: [-created_at]
    roles: [hr]
  attendance:
    type: table
    section: HR
    entity: attendance
    columns: [falls_on, employee, status, request]
    sort: [-falls_on]
    roles: [hr]
  paid_periods: { type: table, section: HR, entity: paid_period, sort: [-starts_on], roles: [hr] }
  staff:
    type: table
    section: HR
    entity: user
    columns: [name, department, leave_approver, holiday_list, joined_on]
    sort: [name]
    roles: [hr]
  departments: { type: table, section: Set-up, entity: department, roles: [hr] }
  leave_types:
    type: table
    section: Set-up
    entity: leave_type
    columns: [name, unpaid, allow_negative, max_consecutive, max_per_period, max_carried, accrual]
    roles: [hr]
  leave_periods: { type: table, section: Set-up, entity: leave_period, sort: [-starts_on], roles: [hr] }
  holiday_lists: { type: table, section: Set-up, entity: holiday_list }
  block_lists: { type: table, section: Set-up, entity: block_list }
  policy: { type: table, section: Set-up, entity: policy, roles: [hr] }
  request_page:
    type: record
    entity: request
    sections:
      Leave: [employee, leave_type, starts_on, ends_on, half_day_on, days, back_on, reason, away_note, corrects]
      Approval: [approver, decided_by, decision_note]
      Balance: [allocation, available, entries]
  allocation_page:
    type: record
    entity: allocation
    sections:
      Allocation: [employee, leave_type, period, starts_on, ends_on, corrects]
      Days: [new_days, annual_days, next_accrual_on, total, taken, balance]
      Carry-over: [carry_over, carried_days, carried_until, carried_into]
      Ledger: [entries]
  leave_type_page:
    type: record
    entity: leave_type
    sections:
      Leave type: [name, unpaid, allow_negative, counts_holidays]
      Limits: [max_consecutive, max_per_period]
      Carry-over: [carries_over, max_carried, carried_last_for]
      Earning: [accrual, rounding]

calls:
  days_needed:
    help: What leave on these dates would cost you, before any half day.
    input:
      leave_type: { type: ref, to: leave_type, required: true }
      starts_on: { type: date, required: true }
      ends_on: { type: date, required: true }
    returns:
      days: >
        dates(input.starts_on, input.ends_on).filter(d,
          input.leave_type.counts_holidays || (weekday(d) <= me.last_workday && !(d in me.holidays))).size()
      approver: me.default_approver
  balance:
    help: The days that you have left for leave on a date.
    input:
      leave_type: { type: ref, to: leave_type, required: true }
      as_of: { type: date, required: true }
    returns:
      days: >
        me.allocations.filter(a, a.status == 'submitted' && a.leave_type == input.leave_type
          && a.starts_on <= input.as_of && a.ends_on >= input.as_of)
          .sum(a, a.new_left + (a.carried_until < input.as_of ? 0 : a.carried_left))

errors:
  INACTIVE_EMPLOYEE: "{employee.name} no longer works here."
  ENDS_BEFORE_START: The last day cannot come before the first.
  BAD_HALF_DAY: The half day must be one of the days that this leave costs.
  NO_LEAVE_DAYS: All of these days are free already, so they need no leave.
  OVERLAPS_REQUEST: "These dates overlap {clashes.first().number}."
  SPANS_ALLOCATIONS: These dates fall in two allocations. Make a request for each.
  NO_ALLOCATION: "No allocation of {leave_type.name} covers these dates. HR can grant one."
  ALLOCATION_EXPIRED: The days left for these dates have been carried into a later period.
  DAYS_WILL_LAPSE: This period has been carried over, so the days that come back will lapse.
  NOT_ENOUGH_DAYS: "Not enough {leave_type.name} is left: {days} days asked, {coalesce(available, 0)} available."
  TOO_LONG: "{leave_type.name} is limited to {leave_type.max_consecutive} days in a row, counting requests that adjoin this one."
  BACKDATED: You cannot enter leave that starts in the past. Ask HR.
  BLOCKED_DAY_AHEAD: "{blocked_days.first().falls_on} is blocked ({blocked_days.first().reason}), so this may not be approved."
  BLOCKED_DAY: "You cannot approve leave on {blocked_days.first().falls_on} ({blocked_days.first().reason})."
  WAS_PRESENT: One of these days is already recorded as a day at work.
  ALREADY_PAID: Unpaid leave cannot start or end on a day for which salary has been paid.
  OWN_LEAVE: Someone else must approve this leave. Nobody approves their own.
  UNDECIDED: Approve or reject the request first.
  ALREADY_CONFIRMED: The decision is final. Cancel the request and make a new one.
  OUTSIDE_PERIOD: "An allocation must run forwards and lie within {period.name}."
  OVERLAPS_ALLOCATION: "{it.number} already grants this leave from {it.starts_on} to {it.ends_on}."
  OVER_ALLOCATED: "{leave_type.name} is limited to {leave_type.max_per_period} new days in {period.name}, over all allocations."
  BELOW_DAYS_TAKEN: "That would not cover the {taken} days already approved."
  ALLOCATION_USED: "{taken} days of this allocation are used. Cancel that leave first."
  NO_CARRY_OVER: "{leave_type.name} cannot be carried over."
  NOT_EARNED: "{leave_type.name} is granted at once, not earned over the year."
  BAD_ATTENDANCE: Record the day as present or absent. A day of leave cannot be recorded as present.
  OVERLAPS_PERIOD: "These dates overlap {it.name}."
  ONE_POLICY: There is a policy already. Change that one.
