format: 1
app: { name: Courier }
entities:
  customer:
    fields: { name: text, address: text, abroad: boolean }
  order:
    fields:
      name: { type: text, required: true }
      customer: { type: ref, to: customer, inverse: orders }
      method: { type: choice, values: [pickup, post] }
      carrier: { type: text, show_when: method == 'post' }
      tracking: { type: text, show_when: carrier != null }
      customs: { type: text, show_when: customer.abroad }
      reason: { type: text, show_when: total > 100 }
      remark: { type: text, show_when: remark != null }
      total: { type: decimal, formula: 'items.sum(i, i.price)' }
      packer: text
      status: { type: state, values: [open, sent] }
  item:
    fields:
      order: { type: ref, to: order, owned: true, inverse: items }
      price: decimal
  enquiry:
    fields:
      topic: { type: choice, values: [question, complaint] }
      order_number: { type: text, show_when: topic == 'complaint' }
      email: { type: text, required: true, show_when: topic != null }
workflows:
  order:
    send:
      from: open
      to: sent
      show_when: method == 'post'
      input:
        insured: boolean
        value: { type: integer, show_when: input.insured }
      do: [{ set: { packer: string(input.value) } }]
rules:
  order:
    - { check: "name != 'Piano' || carrier != null", field: carrier, message: A piano needs a carrier. }
    - { check: "name != 'Safe' || reason != null", message: Say why. }
roles:
  public:
    grants: [{ entity: enquiry, can: [create] }]
  clerk:
    grants:
      - { entity: order, can: [read, create, update, send] }
      - { entity: customer, can: [read], fields: [name] }
screens:
  orders:
    type: table
    section: Work
    entity: order
    columns: [name, method, total]
    colors:
      - { when: customer.abroad, color: blue, label: Abroad }
      - { when: method == 'post', color: red, label: By post }
      - { when: total > 100, color: yellow, label: Large, cells: [total] }
  customers: { type: table, section: Set-up, entity: customer }
  progress:
    type: board
    section: Work
    entity: order
    by: status
    colors: [{ when: total > 100, color: yellow, label: Large }]
  ask: { type: form, entity: enquiry, roles: [public] }
  order_page:
    type: record
    entity: order
    sections:
      Order: [name, customer, customer.address, method, carrier, tracking, customs, reason, remark]
      Items: [items]
      Packing: { show_when: items.size() > 0, fields: [packer] }
