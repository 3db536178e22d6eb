format: 1
app: { name: Test, timezone: Europe/Berlin }

entities:
  customer:
    key: code
    fields:
      code: { type: text, unique: true }
      name: text
  order:
    fields:
      title: { type: text, was: subject }
      number: { type: sequence, pattern: 'O-{0000}' }
      status: { type: state, values: [open, sent] }
      customer: { type: ref, to: customer }
      owner: { type: ref, to: user, initial: me }
      note: longtext
      contact: email
      rate: { type: decimal, scale: 4 }
      urgent: boolean
      due: date
      called: datetime
      opens: time
      size: { type: choice, values: [small, large] }
      tags: { type: choice, values: [a, b], multiple: true }
      scan: file
      photos: { type: file, multiple: true }
      total: { type: decimal, formula: 'lines.sum(l, l.price * l.quantity)' }
  line:
    fields:
      order: { type: ref, to: order, owned: true, inverse: lines }
      quantity: integer
      price: decimal
workflows:
  order:
    send:
      from: open
      to: sent
      do: [{ notify: owner, message: '{number} was sent.' }, { call: tell }]
    hurry: { every: '0 0 0 1 1 * 2900', from: open, when: 'urgent == null', do: [{ set: { urgent: true } }] }
roles:
  clerk:
    grants:
      - { entity: order, can: [read, create, update], where: owner == me, except: [rate] }
      - { entity: customer, can: [read] }
calls:
  tell: { entity: order, post: { env: RECEIVER }, body: { number: number } }
