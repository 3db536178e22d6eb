format: 1

app:
  name: Tickets
  purpose: Agents work on their own tickets, and leads see those of their team.

screens:
  tickets:
    type: table
    entity: ticket
    columns: [title, status, priority, amount, due, owner, customer]
    sort: [due]
  open_tickets: { type: table, entity: ticket, where: status == 'open', sort: [due] }
  overview:
    type: dashboard
    tiles:
      - { label: Amount by status, entity: ticket, sum: amount, group: status }

entities:
  user:
    fields:
      manager: { type: ref, to: user }
  customer:
    key: name
    fields:
      name: { type: text, required: true, unique: true }
  ticket:
    fields:
      title: { type: text, required: true, max: 200 }
      status: { type: choice, values: [new, open, pending, solved, closed], required: true }
      priority: { type: integer, min: 1, max: 5 }
      amount: { type: decimal, min: 0 }
      due: date
      owner: { type: ref, to: user }
      customer: { type: ref, to: customer }

rules:
  ticket:
    - { check: priority != 5 || due != null, message: An urgent ticket needs a due date. }
    - { check: amount == null || customer != null, message: An amount needs a customer. }

roles:
  agent:
    grants:
      - { entity: ticket, can: [read, create, update], where: owner == me }
      - { entity: customer, can: [read] }
      - { entity: user, can: [read] }
  lead:
    includes: [agent]
    grants:
      - { entity: ticket, can: [read], where: owner.manager == me }
