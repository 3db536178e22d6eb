format: 1

# Has actions that take each other's place, values that start from other fields, a warning and a public form.
app: { name: Shop, timezone: Europe/London, locale: en-GB }

entities:
  customer:
    fields:
      name: { type: text, required: true }
      street: text
      discount: integer
      margin: integer
      regular: boolean

  product:
    fields:
      name: { type: text, required: true }
      price: { type: decimal, currency: GBP }
      cost: { type: decimal, currency: GBP }

  order:
    title: subject
    fields:
      subject: { type: text, required: true }
      customer: { type: ref, to: customer }
      ship_to: { type: text, initial: customer.street }
      note: text
      days: integer
      papers: { type: file, multiple: true }
      photo: file
      status: { type: state, values: [new, confirmed, cancelled] }
      reminders: { type: integer, readonly: true, default: 0 }
      carrier_note: { type: text, readonly: true }

  item:
    fields:
      order: { type: ref, to: order, owned: true, inverse: items }
      product: { type: ref, to: product }
      price: { type: decimal, currency: GBP, initial: product.price }
      cost: { type: decimal, currency: GBP, readonly: true, initial: product.cost }
      discount: { type: integer, initial: order.customer.discount }
      remark: text

  enquiry:
    fields:
      question: { type: text, required: true }

rules:
  order:
    - {
        check: days == null || days <= 14,
        on: [update],
        warn: true,
        field: days,
        message: That is a long wait.,
      }

workflows:
  order:
    confirm: { from: new, to: confirmed }
    cancel: { from: confirmed, to: cancelled }
    remind: { from: confirmed, do: [{ set: { reminders: reminders + 1 } }] }
    dispatch:
      from: confirmed
      input:
        address: { type: text, initial: ship_to }
        message: text
      do:
        [{ set: { carrier_note: "coalesce(input.address, 'nowhere') + ': ' + coalesce(input.message, '')" } }]

roles:
  clerk:
    grants:
      - { entity: customer, can: [read], fields: [name, street, discount] }
      - { entity: product, can: [read], fields: [name, price] }
      - { entity: order, can: [read, create, update, confirm] }
  public:
    grants:
      - { entity: enquiry, can: [create], fields: [question] }

screens:
  orders: { type: table, entity: order, columns: [subject, days, note] }
  days: { type: calendar, entity: order, from: created_at }
  ask: { type: form, entity: enquiry, roles: [public] }
