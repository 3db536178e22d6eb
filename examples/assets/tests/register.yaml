scenarios:
  S1 A tag in use is refused, on a new asset and on an edit:
    - { by: mia, create: asset, values: { tag: AST-00001, model: hub, status: ready }, error: DUPLICATE_TAG, field: tag }
    - { by: mia, update: dock, values: { tag: AST-00001 }, error: DUPLICATE_TAG }

  S1 The tag of a deleted asset is free, and then that asset cannot come back:
    - { by: mia, delete: laptop }
    - { by: mia, create: asset, as: heir, values: { tag: AST-00001, model: hub, status: ready } }
    - { by: mia, restore: laptop, error: DUPLICATE_TAG }
    - { by: mia, update: heir, values: { tag: SPARE-1 } }
    - { by: mia, restore: laptop, expect: { tag: AST-00001 } }

  S2 Tags count up, and only a higher typed tag moves the counter:
    - { by: mia, create: asset, values: { model: hub, status: ready }, expect: { tag: AST-00003 } }
    - { by: mia, create: asset, values: { tag: AST-00040, model: hub, status: ready } }
    - { by: mia, create: asset, values: { model: hub, status: ready }, expect: { tag: AST-00041 } }
    - { by: mia, create: asset, values: { tag: AST-00010, model: hub, status: ready } }
    - { by: mia, create: asset, values: { tag: LEASED-900, model: hub, status: ready } }
    - { by: mia, create: asset, values: { model: hub, status: ready }, expect: { tag: AST-00042 } }

  S16 The history tells who created, edited, deleted and restored an asset:
    - { by: mia, update: laptop, values: { serial: A1 } }
    - { by: ada, update: laptop, values: { serial: B2 } }
    - { by: mia, delete: laptop }
    - { by: ada, restore: laptop }
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - by: aud
      history: laptop
      expect:
        - { action: check_out, by: tom }
        - { action: restore, by: ada }
        - { action: delete, by: mia }
        - { action: update, by: ada, changes: { serial: { old: A1, new: B2 } } }
        - { action: update, by: mia, changes: { serial: { old: null, new: A1 } } }
        - { action: create, by: mia }

  S18 End of life follows the model until it is overridden:
    - { by: mia, read: laptop, expect: { end_of_life: null } }
    - { by: mia, update: laptop, values: { purchased_on: 2025-06-15 }, expect: { end_of_life: 2029-06-15 } }
    - { by: mia, update: book, values: { lifetime_months: 60 } }
    - { by: mia, read: laptop, expect: { end_of_life: 2030-06-15 } }
    - { by: mia, update: laptop, values: { retire_on: 2027-01-01 }, expect: { end_of_life: 2027-01-01 } }
    - { by: mia, update: laptop, values: { purchased_on: 2025-07-01 }, expect: { end_of_life: 2027-01-01 } }
    - { by: mia, update: laptop, values: { retire_on: null }, expect: { end_of_life: 2030-07-01 } }

  S18 The end of the warranty is calculated, and cannot be typed:
    - { by: mia, update: laptop, values: { purchased_on: 2025-08-31, warranty_months: 6 }, expect: { warranty_ends: 2026-02-28 } }
    - { by: mia, update: laptop, values: { warranty_ends: 2030-01-01 }, error: READ_ONLY }

  # 1,200 less a floor of 120, over 36 months: 30 a month.
  S19 Book value falls with each whole month, down to the floor:
    - { by: mia, update: laptop, values: { purchased_on: 2026-03-02, cost: 1200 }, expect: { book_value: 1200 } }
    - { at: 2026-04-01 09:00 }
    - { by: mia, read: laptop, expect: { book_value: 1200 } }
    - { at: 2026-04-02 09:00 }
    - { by: mia, read: laptop, expect: { book_value: 1170 } }
    - { by: mia, update: laptop, values: { purchased_on: 2025-04-02 }, expect: { book_value: 840 } }
    - { by: mia, update: laptop, values: { purchased_on: 2023-04-03 }, expect: { book_value: 150 } }
    - { by: mia, update: laptop, values: { purchased_on: 2019-01-01 }, expect: { book_value: 120 } }

  S19 By the half-year convention the year of purchase counts as six months:
    - { by: ada, update: settings, values: { depreciation: half_year } }
    - { by: mia, update: laptop, values: { purchased_on: 2026-02-20, cost: 1200 }, expect: { book_value: 1020 } }
    - { by: mia, update: laptop, values: { purchased_on: 2025-01-10 }, expect: { book_value: 660 } }
    - { by: mia, update: laptop, values: { purchased_on: 2025-12-30 }, expect: { book_value: 660 } }
    - { by: mia, update: laptop, values: { purchased_on: 2024-06-01 }, expect: { book_value: 300 } }
    - { by: mia, update: laptop, values: { purchased_on: 2023-06-01 }, expect: { book_value: 120 } }

  S19 Book value never exceeds the cost, and a cost is never negative:
    - { by: mia, update: laptop, values: { purchased_on: 2024-01-01, cost: 80 }, expect: { book_value: 80 } }
    - { by: mia, update: dock, values: { purchased_on: 2024-01-01, cost: 200 }, expect: { book_value: 200 } }
    - { by: mia, update: dock, values: { cost: -1 }, error: BAD_VALUE, field: cost }

  An auditor confirms where an asset is, and can do no more:
    - by: aud
      run: audit
      record: laptop
      input: { location: lab }
      expect: { audited_on: 2026-03-02, next_audit: 2027-03-02, location: lab, home: store }
    - { by: aud, run: check_out, record: laptop, input: { person: ann }, error: FORBIDDEN }
    - { by: tom, update: laptop, values: { serial: X }, error: FORBIDDEN }
    - { by: tom, delete: laptop, error: FORBIDDEN }

  An employee sees the catalogue and what they hold, but no prices:
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { by: ann, list: asset, expect: [laptop] }
    - { by: ann, read: laptop, hidden: [cost, book_value, handover_note] }
    - { by: ann, read: book, expect: { name: Book 14 }, hidden: [floor_value] }
    - { by: aud, read: book, expect: { floor_value: 120 } }
    - { by: ann, list: category, expect: [computers] }
    - { by: ann, list: status_label, expect: [ready, broken] }
    - { by: bob, read: laptop, error: NOT_FOUND }

  There is one record of settings, and only an admin changes it:
    - { by: ada, create: settings, values: { name: More }, error: ONE_SETTINGS }
    - { by: tom, read: settings, expect: { remind_days: 3 } }
    - { by: mia, update: settings, values: { note_required: true }, error: FORBIDDEN }
