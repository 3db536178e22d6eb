format: 1
app:
  { name: Stock, purpose: Lots in several stores with reservations and transfers., timezone: Europe/Berlin }

constants:
  HOLD_DAYS: 7

entities:
  store:
    fields:
      name: { type: text, required: true, unique: true }
      keeper: { type: ref, to: user }
  product:
    fields:
      sku: { type: text, required: true, unique: true }
      reorder_at: { type: integer, default: 0 }
      on_hand: { type: integer, formula: 'lots.sum(l, l.on_hand)' }
      average_cost: { type: decimal, formula: 'lots.sum(l, l.on_hand * l.cost) / on_hand' }
      low: { type: boolean, readonly: true, default: false }
  lot:
    fields:
      product: { type: ref, to: product, required: true, inverse: lots }
      store: { type: ref, to: store, required: true, inverse: lots }
      batch: { type: text, required: true }
      cost: { type: decimal, default: 0 }
      expires: date
      on_hand: { type: integer, formula: 'moves.sum(m, m.quantity)' }
      free: { type: integer, formula: 'on_hand - reservations.sum(r, r.quantity)' }
  move:
    fields:
      lot: { type: ref, to: lot, required: true, inverse: moves }
      quantity: { type: integer, required: true }
      reason: { type: choice, values: [receipt, sale, transfer, count], default: receipt }
  order:
    fields:
      number: { type: sequence, pattern: 'SO-{0000}' }
      store: { type: ref, to: store, required: true }
      status: { type: state, values: [draft, reserved, shipped, lapsed] }
      held_until: { type: date, readonly: true }
  order_line:
    define:
      missing: quantity - reservations.sum(r, r.quantity)
    fields:
      order: { type: ref, to: order, owned: true, inverse: lines }
      position: { type: integer, initial: 'coalesce(order.lines.max(l, l.position), 0) + 1' }
      product: { type: ref, to: product, required: true }
      quantity: { type: integer, required: true, min: 1 }
  reservation:
    fields:
      line: { type: ref, to: order_line, required: true, inverse: reservations, on_delete: cascade }
      lot: { type: ref, to: lot, required: true, inverse: reservations, where: it.product == line.product }
      quantity: { type: integer, required: true, min: 1 }

workflows:
  lot:
    transfer:
      input:
        to: { type: ref, to: store, required: true, where: it != store }
        quantity: { type: integer, required: true, min: 1 }
      do:
        - if: '!product.lots.exists(l, l.store == input.to && l.batch == batch)'
          create: lot
          copy: self
          values: { store: input.to }
        - { create: move, values: { lot: self, quantity: -input.quantity, reason: "'transfer'" } }
        - create: move
          values:
            lot: product.lots.filter(l, l.store == input.to && l.batch == batch).first()
            quantity: input.quantity
            reason: "'transfer'"
    count:
      input: { found: { type: integer, required: true, min: 0 } }
      do:
        - if: input.found != on_hand
          create: move
          values: { lot: self, quantity: input.found - on_hand, reason: "'count'" }
  move:
    watch_level:
      on: [create, delete]
      do:
        - { run: check_level, record: lot.product }
  product:
    check_level:
      do:
        - if: on_hand <= reorder_at && !low
          notify: lots.map(l, l.store.keeper)
          message: 'Only {on_hand} of {sku} are left.'
        - set: { low: on_hand <= reorder_at }
  order:
    reserve:
      from: draft
      to: reserved
      do:
        - for:
            line: lines
            lot: line.product.lots.filter(l, l.store == store && !(l.expires < today)).sort_by(l, l.expires)
          if: line.missing > 0 && lot.free > 0
          create: reservation
          values: { line: line, lot: lot, quantity: 'least(line.missing, lot.free)' }
        - set: { held_until: today + days(HOLD_DAYS) }
    ship:
      from: reserved
      to: shipped
      do:
        - for: { line: lines, held: line.reservations }
          do:
            - { create: move, values: { lot: held.lot, quantity: -held.quantity, reason: "'sale'" } }
            - delete: held
        - set: { held_until: null }
    lapse:
      every: '0 2 * * *'
      from: reserved
      to: lapsed
      when: held_until < today
      do:
        - delete: db.reservation.filter(r, r.line.order == self)

rules:
  lot:
    - unique: [product, store, batch]
    - { always: free >= 0, error: NOT_ENOUGH }
    - check: abs(on_hand - old.on_hand) <= 10
      on: [count]
      warn: true
      message: 'That is {on_hand - old.on_hand} against the books.'
  move:
    - lock: true
  order:
    - check: lines.all(l, l.missing == 0)
      on: [reserve]
      error: SHORT
    - lock: status != 'draft'
  order_line:
    - unique: [order, product]

roles:
  keeper:
    grants:
      - { entity: store, can: [read] }
      - { entity: product, can: [read] }
      - { entity: reservation, can: [read] }
      - { entity: lot, can: [read, transfer, count], where: store.keeper == me }
      - { entity: order, can: [read, create, update, reserve, ship], where: store.keeper == me }

calls:
  valuation:
    input: { store: { type: ref, to: store, required: true } }
    returns:
      total: input.store.lots.sum(l, l.on_hand * l.cost)

errors:
  NOT_ENOUGH: 'Batch {batch} is {-free} short.'
  SHORT: "Not in stock: {lines.filter(l, l.missing > 0).map(l, l.product.sku).join(', ')}."
