setup:
  - { by: tom, run: check_out, record: laptop, input: { person: ann, due_on: 2026-03-08 } }
  - { by: tom, run: check_out, record: dock, input: { site: lab, due_on: 2026-03-07 } }
scenarios:
  S17 The holder is reminded daily from three days before, until the asset is back:
    - { at: 2026-03-04 09:00 }
    - { notices: ann, count: 0 }
    - { at: 2026-03-09 09:00 }
    - notices: ann
      expect:
        - { message: { contains: Book 14 AST-00001 is due back } }
        - { message: { contains: is due back } }
        - { message: { contains: is due back } }
        - { message: { contains: is due back } }
        - { message: { contains: was due back } }
    - { by: tom, run: check_in, record: laptop }
    - { wait: 2 days }
    # Ann reads an asset's notices only while she holds it. When she has it again, there are no new ones.
    - { notices: ann, count: 0 }
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { notices: ann, count: 5 }
    - { notices: bob, count: 0 }

  S17 Admins get one digest a day, and none when nothing is due:
    - { at: 2026-03-03 09:00 }
    - { notices: ada, count: 0 }
    - { at: 2026-03-05 09:00 }
    - notices: ada
      expect:
        - { message: "Due back or overdue (1): AST-00002 (Lab)." }
        - { message: "Due back or overdue (2): AST-00002 (Lab), AST-00001 (Ann)." }
    - { notices: tom, count: 0 }

  S17 A setting gives the days of notice:
    - { by: ada, update: settings, values: { remind_days: 0 } }
    - { at: 2026-03-07 09:00 }
    - { notices: ann, count: 0 }
    - { at: 2026-03-08 09:00 }
    - { notices: ann, count: 1 }
