scenarios:
  A draft is seen by its owner alone:
    - { by: ann, list: claim, expect: [trip] }
    - { by: mia, list: claim, count: 0 }
    - { by: fay, list: claim, count: 0 }

  A submitted claim is seen by the owner's manager and by finance, and by no colleague:
    - { by: ann, run: submit, record: trip }
    - { by: mia, list: claim, expect: [trip] }
    - { by: fay, list: claim, expect: [trip] }
    - { by: max, run: approve, record: trip, error: NOT_FOUND }
    - { by: bob, read: trip, error: NOT_FOUND }
    - { by: bob, list: expense, count: 0 }

  Nobody claims in another's name:
    - { by: bob, create: claim, values: { purpose: Taxi, owner: ann }, error: FORBIDDEN }

  Finance alone writes and reads the audit note, even on a locked claim:
    - { by: ann, update: trip, values: { audit_note: All fine }, error: FORBIDDEN }
    - { by: ann, run: submit, record: trip }
    - { by: fay, update: trip, values: { audit_note: Receipt is faint }, expect: { audit_note: Receipt is faint } }
    - { by: fay, update: trip, values: { purpose: Fair }, error: FORBIDDEN }
    - { by: ann, read: trip, hidden: [audit_note] }
    - { by: mia, read: trip, hidden: [audit_note] }

  An IBAN is changed by its owner, and seen also by finance:
    - { by: ann, update: ann, values: { iban: DE00 2222 }, expect: { iban: DE00 2222 } }
    - { by: fay, read: ann, expect: { iban: DE00 2222 } }
    - { by: fay, update: ann, values: { iban: DE00 3333 }, error: FORBIDDEN }
    - { by: mia, read: ann, expect: { name: Ann, manager: mia }, hidden: [iban] }

  Nobody chooses their own manager:
    - { by: ann, update: ann, values: { manager: max }, error: FORBIDDEN }

  Finance keeps the categories, and everyone reads them:
    - { by: ann, list: category, expect: [meals, travel] }
    - { by: ann, update: meals, values: { limit: 500 }, error: FORBIDDEN }
    - { by: fay, update: meals, values: { limit: 60 }, expect: { limit: 60 } }
    - { by: fay, create: category, values: { name: Meals }, error: NOT_UNIQUE }
    - { by: fay, delete: meals, error: IN_USE }
    - { by: fay, create: category, as: gifts, values: { name: Gifts } }
    - { by: fay, delete: gifts }
