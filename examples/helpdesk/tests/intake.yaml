scenarios:
  H1 Tickets are numbered in order, and a refused one uses no number:
    - { by: una, create: ticket, values: { subject: First }, expect: { number: HD-0001 } }
    - { by: val, create: ticket, values: { subject: Refused, contact: una_card }, error: NOT_YOUR_CONTACT }
    - { by: amy, create: ticket, values: { subject: Second }, expect: { number: HD-0002 } }

  H1 Nobody chooses a number:
    - { create: ticket, values: { subject: Lucky, number: HD-0777 }, error: READ_ONLY }

  H2 An empty priority comes from the type, or else from the settings:
    - { by: una, create: ticket, values: { subject: Down, kind: outage }, expect: { priority: urgent } }
    - { by: una, create: ticket, values: { subject: How? }, expect: { kind: question, priority: normal } }
    - { by: max, update: settings, values: { default_priority: urgent } }
    - { by: una, create: ticket, values: { subject: Why? }, expect: { priority: urgent } }

  H2 A chosen priority stays, until it is emptied:
    - { by: amy, create: ticket, as: t, values: { subject: Down, kind: outage, priority: normal }, expect: { priority: normal } }
    - { by: amy, update: t, values: { priority: null }, expect: { priority: urgent } }

  H15 A customer's own contact and only organisation are filled in:
    - { by: una, create: ticket, values: { subject: Help }, expect: { contact: una_card, customer: acme } }
    - { by: amy, create: ticket, values: { subject: Call, contact: una_card }, expect: { customer: acme } }

  H15 Someone with two organisations chooses:
    - { by: wes, create: ticket, as: t, values: { subject: Help }, expect: { contact: wes_card, customer: null } }
    - { by: wes, update: t, values: { customer: birch }, expect: { customer: birch } }

  H15 A customer cannot name somebody else's contact:
    - { by: val, create: ticket, values: { subject: Help, contact: una_card }, error: NOT_YOUR_CONTACT, field: contact }
    - { by: una, create: ticket, values: { subject: Help, contact: val_card }, error: BAD_VALUE, field: contact }

  H15 A customer cannot name an organisation that is not theirs, unless linking is off:
    - { by: amy, create: ticket, values: { subject: Agents may, contact: una_card, customer: birch } }
    - { by: una, create: ticket, values: { subject: Help, customer: birch }, error: CUSTOMER_NOT_LINKED }
    - { by: max, update: settings, values: { link_customers: false } }
    - { by: una, create: ticket, values: { subject: Help, customer: birch }, expect: { customer: birch } }
    - { by: una, create: ticket, values: { subject: More help }, expect: { customer: null } }

  H15 An agent records a contact, with each organisation once and no login:
    - { by: amy, create: contact, as: zed, values: { name: Zed, email: zed@example.com, works_for: [{ customer: birch }] } }
    - { by: amy, update: zed, values: { works_for: [{ customer: acme }, { customer: acme }] }, error: LISTED_TWICE }
    - { by: amy, update: zed, values: { login: ben }, error: FORBIDDEN }
