scenarios:
  R9 The host orders refreshments, and reception serves them:
    - { by: ann, update: review, values: { refreshments: [{ item: coffee, quantity: 2 }] } }
    - { by: ann, list: refreshment, as: pots, expect: [{ cost: 13, served: 0 }] }
    - { by: ann, run: serve, record: pots, error: FORBIDDEN }
    - { by: rosa, run: serve_refreshments, record: review, input: { trolley: [{ id: pots, amount: 0.5 }] } }
    - { by: ann, read: pots, expect: { served: 0.5 } }
    - { by: rosa, run: serve, record: pots, expect: { served: 2 } }
    - { by: rosa, run: serve, record: pots, error: RULE_BROKEN }
