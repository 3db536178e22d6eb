scenarios:
  A new claim is a numbered draft of its author, and adds up its lines:
    - { by: ann, read: trip, expect: { number: EXP-2026-0001, owner: ann, status: draft, total: 140.30 } }
    - { by: ann, update: trip, values: { lines: [{ id: train, amount: 100 }] }, expect: { total: 100 } }

  Numbers start again each year:
    - { by: bob, create: claim, values: { purpose: Books }, expect: { number: EXP-2026-0002 } }
    - { at: 2027-01-01 00:30 }
    - { by: bob, create: claim, values: { purpose: Books }, expect: { number: EXP-2027-0001 } }

  A claim needs a purpose, and an expense an amount above zero:
    - { by: ann, create: claim, values: { lines: [] }, error: REQUIRED, field: purpose }
    - { by: ann, update: lunch, values: { amount: 0 }, error: BAD_VALUE, field: amount }

  An empty claim cannot be submitted:
    - { by: ann, update: trip, values: { lines: [] } }
    - { by: ann, run: submit, record: trip, error: NO_LINES }

  An expense may reach its category's limit, but not pass it:
    - { by: ann, update: lunch, values: { amount: 50 } }
    - { by: ann, update: lunch, values: { amount: 50.01 }, error: OVER_LIMIT, field: amount, message: Meals is limited to }
    - { by: ann, update: train, values: { category: meals }, error: OVER_LIMIT }

  An expense lies within the last 90 days:
    - { by: ann, update: lunch, values: { spent_on: -90 days } }
    - { by: ann, update: lunch, values: { spent_on: -91 days }, error: OUT_OF_PERIOD, field: spent_on, message: 90 days }
    - { by: ann, update: lunch, values: { spent_on: today +1 day }, error: OUT_OF_PERIOD }

  An expense that was entered in time can still be corrected later:
    - { wait: 6 months }
    - { by: ann, update: lunch, values: { amount: 21 }, expect: { spent_on: 2026-03-02 } }

  A submitted claim is locked, with its lines:
    - { by: ann, run: submit, record: trip }
    - { by: ann, update: trip, values: { purpose: Holiday }, error: LOCKED }
    - { by: ann, update: lunch, values: { amount: 45 }, error: LOCKED }
    - { by: ann, delete: trip, error: LOCKED }

  A draft can be deleted and brought back:
    - { by: ann, delete: trip }
    - { by: ann, list: claim, count: 0 }
    - { by: ann, restore: trip, expect: { total: 140.30 } }
