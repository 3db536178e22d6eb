now: 2026-03-02 09:00 # a Monday
people:
  max: { roles: [agent_manager] }
  amy: { roles: [agent] }
  ben: { roles: [agent] }
  cat: { roles: [agent] }
  una: { roles: [customer] } # works for Acme
  val: { roles: [customer] } # manages Acme
  wes: { roles: [customer] } # works for Acme and for Birch
setup:
  - { by: max, create: ticket_status, as: fresh, values: { name: New, category: open } }
  - { by: max, create: ticket_status, as: reopened, values: { name: Reopened, category: open } }
  - { by: max, create: ticket_status, as: waiting, values: { name: Waiting, category: paused } }
  - { by: max, create: ticket_status, as: solved, values: { name: Resolved, category: resolved } }
  - { by: max, create: ticket_status, as: closed, values: { name: Closed, category: resolved } }
  - { by: max, create: priority, as: normal, values: { name: Normal } }
  - { by: max, create: priority, as: urgent, values: { name: Urgent } }
  - { by: max, create: ticket_type, as: question, values: { name: Question } }
  - { by: max, create: ticket_type, as: outage, values: { name: Outage, priority: urgent } }
  - by: max
    create: settings
    as: settings
    values:
      default_priority: normal
      default_type: question
      new_status: fresh
      reopened_status: reopened
      resolved_status: solved
      closed_status: closed
  - { by: max, create: holiday_list, as: days_off, values: { name: Days off, holidays: [{ falls_on: 2026-03-09 }] } }
  - by: max
    create: sla
    as: standard
    values:
      name: Standard
      is_default: true
      holiday_list: days_off
      targets:
        - { priority: normal, reply_minutes: 120, resolve_minutes: 600 }
        - { priority: urgent, reply_minutes: 30, resolve_minutes: 240 }
      working_hours:
        - { weekday: 1, opens: "09:00", closes: "17:00" }
        - { weekday: 2, opens: "09:00", closes: "17:00" }
        - { weekday: 3, opens: "09:00", closes: "17:00" }
        - { weekday: 4, opens: "09:00", closes: "17:00" }
        - { weekday: 5, opens: "09:00", closes: "17:00" }
  - { by: max, create: team, as: support, values: { name: Support, routing: by_hand, members: [{ agent: amy }, { agent: ben }] } }
  - { by: max, create: team, as: billing, values: { name: Billing, routing: by_hand, members: [{ agent: ben }, { agent: cat }] } }
  - { by: amy, create: customer, as: acme, values: { name: Acme } }
  - { by: amy, create: customer, as: birch, values: { name: Birch } }
  - by: max
    create: contact
    as: una_card
    values: { name: Una, email: una@example.com, login: una, works_for: [{ customer: acme }] }
  - by: max
    create: contact
    as: val_card
    values: { name: Val, email: val@example.com, login: val, works_for: [{ customer: acme, is_manager: true }] }
  - by: max
    create: contact
    as: wes_card
    values: { name: Wes, email: wes@example.com, login: wes, works_for: [{ customer: acme }, { customer: birch }] }
