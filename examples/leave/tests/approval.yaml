scenarios:
  L11 The approver is the person's own, or else the department's first:
    - by: hugo
      update: sales
      values: { approvers: [{ approver: hugo, position: 2 }, { approver: max, position: 1 }] }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      expect: { approver: mia }
    - by: bob
      create: request
      values: { leave_type: unpaid, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      expect: { approver: max }
    - { notices: mia, expect: [{ message: { contains: Ann asks for leave } }] }

  L11 Approvers of the departments above may be chosen, and nobody else:
    - { by: hugo, create: department, as: company, values: { name: Company, approvers: [{ approver: hana }] } }
    - { by: hugo, create: department, as: trade, values: { name: Trade, parent: company } }
    - { by: hugo, update: sales, values: { parent: trade } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      as: trip
    - { by: ann, choices: request.approver, record: trip, count: 3 }
    - { by: ann, update: trip, values: { approver: hana }, expect: { approver: hana } }
    - { by: ann, update: trip, values: { approver: hugo }, error: BAD_VALUE }

  L12 The named approver and HR decide, and the employee does not:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      as: trip
    - { by: ann, run: approve, record: trip, error: FORBIDDEN }
    - { by: max, run: approve, record: trip, error: NOT_FOUND }
    - by: mia
      run: reject
      record: trip
      input: { note: Too busy }
      expect: { decision: rejected, decision_note: Too busy }
    - { by: hugo, run: approve, record: trip, expect: { decision: approved, decided_by: hugo } }
    - { by: ann, run: submit, record: trip, error: FORBIDDEN }

  L12 Someone named without the approver role may confirm, but not decide:
    - { by: hugo, update: ann, values: { leave_approver: bob } }
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      as: trip
    - { by: bob, run: approve, record: trip, error: FORBIDDEN }
    - { by: hugo, run: approve, record: trip }
    - { by: bob, run: submit, record: trip, expect: { status: submitted } }

  L12 An approver who is replaced loses the request:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: hugo, update: trip, values: { approver: max } }
    - { by: mia, run: submit, record: trip, error: NOT_FOUND }
    - { by: max, run: submit, record: trip, expect: { status: submitted } }

  L12 Changing the dates takes an approval back:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: ann, update: trip, values: { reason: Family visit }, expect: { decision: approved } }
    - by: ann
      update: trip
      values: { ends_on: 2026-03-13 }
      expect: { decision: open, decided_by: null, days: 5 }

  L13 People may approve their own leave while the policy allows it:
    - { by: hana, create: policy, values: { forbid_self_approval: false } }
    - by: hana
      create: request
      values: { leave_type: unpaid, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      as: trip
    - { by: hana, run: approve, record: trip }
    - { by: hana, run: submit, record: trip }

  L13 The policy forbids it even to an HR manager:
    - { by: hana, create: policy, values: { forbid_self_approval: true } }
    - by: hana
      create: request
      values: { leave_type: unpaid, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      as: trip
    - { by: hana, run: approve, record: trip, error: OWN_LEAVE }
    - { by: hugo, run: approve, record: trip }
    - { by: hugo, run: submit, record: trip }

  L14 Confirming needs a decision:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10 }
      as: trip
    - { by: mia, run: submit, record: trip, error: UNDECIDED }
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - { notices: ann, expect: [{ message: { contains: LV-2026-0001 } }] }

  L14 Afterwards only the note for colleagues can change:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-20 }
      as: trip
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - { by: ann, update: trip, values: { away_note: Ask Bob }, expect: { away_note: Ask Bob, available: 10 } }
    - { by: hugo, update: trip, values: { ends_on: 2026-03-11 }, error: LOCKED }
    - { by: ann, delete: trip, error: LOCKED }
    - { by: mia, run: reject, record: trip, error: FORBIDDEN }
    - { run: reject, record: trip, error: ALREADY_CONFIRMED }

  Colleagues see that someone is away, but not why:
    - by: ann
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10, reason: Family visit }
      as: trip
    - { by: bob, read: trip, error: NOT_FOUND }
    - { by: mia, run: approve, record: trip }
    - { by: mia, run: submit, record: trip }
    - { by: bob, read: trip, expect: { employee: ann, back_on: 2026-03-11 }, hidden: [reason, leave_type, available] }
    - { by: bob, read: ann_days, error: NOT_FOUND }
    - { by: bob, list: ledger_entry, count: 0 }

  Someone who has left gets no leave:
    - { update: ann, values: { active: false } }
    - by: hugo
      create: request
      values: { leave_type: annual, starts_on: 2026-03-09, ends_on: 2026-03-10, employee: ann }
      error: INACTIVE_EMPLOYEE

  There is one policy, which only an HR manager sets:
    - { by: hana, create: policy, as: rules, values: { name: Policy } }
    - { by: hana, create: policy, values: { name: Another }, error: ONE_POLICY }
    - { by: hugo, update: rules, values: { forbid_self_approval: true }, error: FORBIDDEN }
