people:
  kim: { roles: [keeper] }
setup:
  - { create: store, as: north, values: { name: North, keeper: kim } }
  - { create: store, as: south, values: { name: South } }
  - { create: product, as: tea, values: { sku: TEA, reorder_at: 3 } }
  - { create: product, as: rice, values: { sku: RICE } }
  - { create: lot, as: late, values: { product: tea, store: north, batch: B, cost: 3, expires: +2 months } }
  - { create: lot, as: soon, values: { product: tea, store: north, batch: A, cost: 2, expires: +1 month } }
  - { create: move, values: { lot: late, quantity: 20 } }
  - { create: move, values: { lot: soon, quantity: 5 } }
scenarios:
  An order takes what expires first, and a shipment tells of low stock:
    - { read: tea, expect: { on_hand: 25, average_cost: 2.8 } }
    - by: kim
      create: order
      as: order
      values: { store: north, lines: [{ product: tea, quantity: 23 }, { product: rice, quantity: 1 }] }
      expect: { lines: [{ position: 1 }, { position: 2 }] }
    - { by: kim, run: reserve, record: order, error: SHORT, message: 'Not in stock: RICE.' }
    - { by: kim, update: order, values: { lines: [{ product: tea, quantity: 23 }] } }
    - { by: kim, run: reserve, record: order }
    - { list: reservation, expect: [{ lot: soon, quantity: 5 }, { lot: late, quantity: 18 }] }
    - {
        by: kim,
        run: transfer,
        record: late,
        input: { to: south, quantity: 3 },
        error: NOT_ENOUGH,
        message: 1 short,
      }
    - { by: kim, run: ship, record: order, expect: { held_until: null } }
    - { read: tea, expect: { on_hand: 2, low: true } }
    - { notices: kim, expect: [{ message: Only 2 of TEA are left. }] }
  A reservation lapses, and goes with its order:
    - { create: order, as: order, values: { store: north, lines: [{ product: tea, quantity: 4 }] } }
    - { run: reserve, record: order }
    - wait: 7 days
    - { read: soon, expect: { free: 1 } }
    - wait: 1 day
    - { read: soon, expect: { free: 5 } }
    - { read: order, expect: { status: lapsed } }
  Transfers share one lot in the other store, and a large difference is confirmed:
    - { by: kim, choices: lot.transfer.to, record: late, expect: [south] }
    - { by: kim, run: transfer, record: late, input: { to: south, quantity: 2 } }
    - { by: kim, run: transfer, record: late, input: { to: south, quantity: 3 }, expect: { on_hand: 15 } }
    - { list: lot, filter: store == $south, expect: [{ batch: B, cost: 3, on_hand: 5 }] }
    - { by: kim, run: count, record: late, input: { found: 1 }, warning: RULE_BROKEN, message: -14 against }
    - { by: kim, run: count, record: late, input: { found: 1 }, confirm: true, expect: { on_hand: 1 } }
    - { by: kim, call: valuation, input: { store: north }, expect: { total: 13 } }
    - { by: kim, call: valuation, input: { store: south }, expect: { total: 0 } }
