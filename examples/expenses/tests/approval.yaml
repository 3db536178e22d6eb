scenarios:
  The manager approves a claim, and finance pays it once:
    - { by: ann, run: submit, record: trip, expect: { status: submitted } }
    - { by: fay, run: pay, record: trip, error: WRONG_STATE }
    - { by: mia, run: approve, record: trip, expect: { status: approved, approved_by: mia } }
    - { by: mia, run: pay, record: trip, error: FORBIDDEN }
    - { wait: 2 days }
    - { by: fay, run: pay, record: trip, expect: { status: paid, paid_on: 2026-03-04 } }
    - { by: fay, run: pay, record: trip, error: WRONG_STATE }

  A rejection needs a reason, and the claim can be corrected and sent again:
    - { by: ann, run: submit, record: trip }
    - { by: mia, run: reject, record: trip, error: REQUIRED, field: reason }
    - { by: mia, run: reject, record: trip, input: { reason: Lunch was provided. } }
    - { by: ann, read: trip, expect: { status: rejected, rejection_reason: Lunch was provided. } }
    - { by: ann, delete: lunch }
    - { by: ann, run: submit, record: trip, expect: { status: submitted, rejection_reason: null, total: 120.40 } }

  A claim of exactly 1,000 stays with the manager:
    - { by: ann, update: train, values: { amount: 980.10 } }
    - { by: ann, run: submit, record: trip, expect: { total: 1000 } }
    - { by: dora, read: trip, error: NOT_FOUND }
    - { by: mia, run: escalate, record: trip, error: RULE_BROKEN, message: You can decide this claim yourself. }
    - { by: mia, run: approve, record: trip }

  A larger claim goes through the manager to a director:
    - { by: ann, update: train, values: { amount: 980.11 } }
    - { by: ann, run: submit, record: trip }
    - { by: mia, run: approve, record: trip, error: NEEDS_DIRECTOR }
    - { by: dora, run: approve, record: trip, error: FORBIDDEN }
    - { by: mia, run: escalate, record: trip, expect: { status: escalated } }
    - { by: mia, run: approve, record: trip, error: FORBIDDEN }
    - { by: dora, run: approve, record: trip, expect: { status: approved, approved_by: dora } }

  A director can reject what was sent to them:
    - { by: ann, update: train, values: { amount: 2500 } }
    - { by: ann, run: submit, record: trip }
    - { by: mia, run: escalate, record: trip }
    - { by: dora, run: reject, record: trip, input: { reason: Second class will do. }, expect: { status: rejected } }

  Nobody approves their own claim:
    - { by: ann, run: submit, record: trip }
    - { by: ann, run: approve, record: trip, error: FORBIDDEN }
    - { update: dora, values: { manager: max } }
    - by: dora
      create: claim
      as: flight
      values: { purpose: Board meeting, lines: [{ description: Flight, category: travel, amount: 1800 }] }
    - { by: dora, run: submit, record: flight }
    - { by: max, run: escalate, record: flight }
    - { by: dora, run: approve, record: flight, error: OWN_CLAIM }
