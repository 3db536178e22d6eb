format: 1
app: { name: Depot, locale: en-GB, timezone: Europe/London }
entities:
  item:
    key: code
    fields:
      name: { type: text, required: true }
      code: { type: text, unique: true }
      barcode: { type: text, unique: true }
      keeper: { type: ref, to: user }
  bin:
    fields:
      name: text
      item: { type: ref, to: item }
  purchase:
    title: number
    fields:
      number: { type: sequence, pattern: 'PO-{000}' }
      supplier: text
  purchase_line:
    fields:
      purchase: { type: ref, to: purchase, owned: true, inverse: lines }
      item: { type: ref, to: item, required: true }
      quantity: { type: integer, required: true }
      outstanding: { type: integer, formula: 'quantity - receipts.sum(r, r.quantity)' }
      cost: { type: decimal, currency: GBP }
      status: { type: state, values: { open: { color: blue }, cancelled: { color: gray } } }
      reason: { type: longtext, readonly: true }
  receipt:
    fields:
      line: { type: ref, to: purchase_line, required: true, inverse: receipts }
      quantity: integer
      bin: { type: ref, to: bin }
  remark:
    fields:
      text: { type: longtext, required: true }
      purchase: { type: ref, to: purchase, inverse: remarks, conversation: { text: text } }
workflows:
  purchase:
    receive:
      when: input.delivery.all(l, l.arrived <= l.outstanding)
      message: More has arrived than is outstanding.
      input:
        delivery:
          rows: lines.filter(l, l.status == 'open' && l.outstanding > 0)
          required: true
          columns:
            arrived: { type: integer, required: true, min: 0, initial: outstanding }
            bin: { type: ref, to: bin, where: it.item == item }
      do:
        - for: { line: input.delivery }
          if: line.arrived > 0
          create: receipt
          values: { line: line, quantity: line.arrived, bin: line.bin }
  purchase_line:
    cancel:
      label: Cancel line
      from: open
      to: cancelled
      inbox: false
      when: receipts.size() == 0
      message: Some of it has arrived.
      input: { reason: { type: text, required: true } }
      do: [{ set: { reason: input.reason } }]
    reopen: { from: cancelled, to: open, do: [{ set: { reason: null } }] }
  receipt:
    announce:
      on: [create]
      do:
        - notify: line.item.keeper
          record: line.item
          message: '{line.item.name} has arrived: {quantity}.'
roles:
  clerk:
    grants:
      - { entity: purchase, can: [read, create, update, receive] }
      - { entity: purchase_line, can: [cancel, reopen] }
      - { entity: [item, bin, receipt, user], can: [read] }
      - { entity: remark, can: [read, create, update] }
  keeper:
    grants:
      - { entity: item, can: [read], where: keeper == me }
