setup:
  - by: max
    create: sla
    as: gold
    values:
      name: Gold
      conditions: [{ customer: birch }, { team: billing, subject_contains: refund }]
      targets: [{ priority: urgent, reply_minutes: 10, resolve_minutes: 60 }]
      working_hours: [{ weekday: 1, opens: "08:00", closes: "20:00" }]
scenarios:
  H3 A ticket that fits one line of conditions gets that service level:
    - { by: amy, create: ticket, values: { subject: Down, priority: urgent, customer: birch }, expect: { sla: gold } }
    - { by: amy, create: ticket, values: { subject: Refund now, priority: urgent, team: billing }, expect: { sla: gold } }

  H3 Any other ticket gets the default:
    - { by: amy, create: ticket, values: { subject: Down, priority: urgent, customer: acme }, expect: { sla: standard } }
    - { by: amy, create: ticket, values: { subject: Half a line, priority: urgent, team: billing }, expect: { sla: standard } }
    - { by: amy, create: ticket, values: { subject: No target, priority: normal, customer: birch }, expect: { sla: standard } }

  H3 A service level counts only while it is enabled and in date:
    - { by: max, update: gold, values: { valid_from: 2026-03-03, valid_until: 2026-03-03 } }
    - { by: amy, create: ticket, values: { subject: Early, priority: urgent, customer: birch }, expect: { sla: standard } }
    - at: 2026-03-03 09:00
    - { by: amy, create: ticket, values: { subject: In date, priority: urgent, customer: birch }, expect: { sla: gold } }
    - at: 2026-03-04 09:00
    - { by: amy, create: ticket, values: { subject: Late, priority: urgent, customer: birch }, expect: { sla: standard } }
    - { by: max, update: gold, values: { valid_until: null, enabled: false } }
    - { by: amy, create: ticket, values: { subject: Off, priority: urgent, customer: birch }, expect: { sla: standard } }

  H3 Of two that fit, the first in rank wins:
    - by: max
      create: sla
      as: outages
      values:
        name: Outages
        conditions: [{ kind: outage }]
        targets: [{ priority: urgent, reply_minutes: 5, resolve_minutes: 30 }]
        working_hours: [{ weekday: 1, opens: "08:00", closes: "20:00" }]
    - { by: amy, create: ticket, values: { subject: Down, kind: outage, customer: birch }, expect: { sla: gold } }
    - { by: max, update: outages, values: { rank: 1 } }
    - { by: amy, create: ticket, values: { subject: Down, kind: outage, customer: birch }, expect: { sla: outages } }

  H3 A changed ticket is matched again:
    - { by: amy, create: ticket, as: t, values: { subject: Slow, customer: birch }, expect: { sla: standard } }
    - { by: amy, update: t, values: { priority: urgent }, expect: { sla: gold, reply_by: 2026-03-02 09:10 } }

  H3 A priority for which not even the default has a target is refused:
    - { by: max, create: priority, as: someday, values: { name: Someday } }
    - { by: una, create: ticket, values: { subject: Idea, priority: someday }, error: NO_TARGET, message: Someday }

  H4 A service level needs working hours that make sense, and one target a priority:
    - { by: max, update: gold, values: { working_hours: [] }, error: NO_WORKING_HOURS }
    - { by: max, update: gold, values: { working_hours: [{ weekday: 1, opens: "17:00", closes: "09:00" }] }, error: CLOSES_TOO_EARLY }
    - by: max
      update: gold
      values:
        targets:
          - { priority: normal, reply_minutes: 10, resolve_minutes: 60 }
          - { priority: normal, reply_minutes: 20, resolve_minutes: 90 }
      error: LISTED_TWICE

  H18 Choosing another default unsets the old one, which can then go:
    - { by: max, update: gold, values: { is_default: true } }
    - { by: amy, list: sla, filter: is_default, expect: [gold] }
    - { by: max, update: standard, values: { enabled: false } }
    - { by: max, delete: standard }

  H18 The default cannot be unset, disabled or deleted:
    - { by: max, update: standard, values: { is_default: false }, error: DEFAULT_SLA_REQUIRED }
    - { by: max, update: standard, values: { enabled: false }, error: DEFAULT_SLA_STAYS }
    - { by: max, delete: standard, error: DEFAULT_SLA_STAYS }
