scenarios:
  A guest's enquiry becomes a ticket, under a new contact or a known one:
    - { by: public, create: enquiry, values: { name: Zoe, email: zoe@example.com, subject: Prices, description: "For two tills?" } }
    - { by: public, create: enquiry, values: { name: Someone, email: una@example.com, subject: Paper, description: None left. } }
    - { by: amy, list: contact, filter: "email == 'zoe@example.com'", as: zoe, expect: [{ name: Zoe }] }
    - by: amy
      list: ticket
      expect:
        - { subject: Prices, channel: website, contact: zoe, customer: null, sla: standard }
        - { subject: Paper, contact: una_card, customer: acme }
    - { by: amy, read: una_card, expect: { name: Una } }

  A guest stays one contact, however they write their address:
    - { by: public, create: enquiry, values: { name: Zoe, email: Zoe@Example.com, subject: Prices, description: Any. } }
    - { by: public, create: enquiry, values: { name: Zoe, email: zoe@example.com, subject: Paper, description: Any. } }
    - { by: amy, list: contact, filter: "name == 'Zoe'", as: zoe, expect: [{ email: Zoe@Example.com }] }
    - { by: amy, list: ticket, expect: [{ contact: zoe }, { contact: zoe }] }

  A guest reads nothing, and creates nothing else:
    - { by: public, create: enquiry, as: sent, values: { name: Zoe, email: zoe@example.com, subject: Prices, description: Any. } }
    - { by: public, read: sent, error: UNAUTHENTICATED }
    - { by: public, list: ticket, error: UNAUTHENTICATED }
    - { by: public, create: ticket, values: { subject: Direct }, error: UNAUTHENTICATED }

  An agent makes one visit at a time, and only a manager plans for others:
    - { by: amy, create: visit, as: first, values: { purpose: Fit a till, starts: 2026-03-03 09:00, ends: 2026-03-03 11:00 } }
    - { by: amy, create: visit, values: { purpose: Train, starts: 2026-03-03 10:00, ends: 2026-03-03 12:00 }, error: DOUBLE_BOOKED }
    - { by: amy, create: visit, values: { purpose: Train, starts: 2026-03-03 12:00, ends: 2026-03-03 12:00 }, error: ENDS_TOO_EARLY }
    - { by: amy, create: visit, values: { purpose: Train, starts: 2026-03-03 11:00, ends: 2026-03-03 12:00 } }
    - { by: ben, update: first, values: { agent: ben }, error: FORBIDDEN }
    - { by: max, update: first, values: { agent: ben } }
    - { by: amy, list: visit, expect: [{ agent: ben }, { agent: amy }] }
