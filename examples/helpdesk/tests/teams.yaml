scenarios:
  H14 A ticket is seen by its raiser, its contact and the customer's managers:
    - { by: una, create: ticket, as: unas, values: { subject: Raised } }
    - { by: amy, create: ticket, as: at_birch, values: { subject: Phoned in, contact: wes_card, customer: birch } }
    - { by: amy, update: unas, values: { contact: null } }
    - { by: una, list: ticket, expect: [unas] }
    - { by: wes, list: ticket, expect: [at_birch] }
    - { by: val, list: ticket, expect: [unas] }
    - { by: wes, read: unas, error: NOT_FOUND }
    - { by: val, read: at_birch, error: NOT_FOUND }

  H14 Messages follow their ticket, and comments stay among agents:
    - { by: una, create: ticket, as: t, values: { subject: Help } }
    - { by: amy, run: reply, record: t, input: { message: Hello. } }
    - { by: amy, create: comment, as: aside, values: { ticket: t, body: Third time this week. } }
    - { by: una, list: message, expect: [{ body: Hello., sender: amy }] }
    - { by: wes, list: message, count: 0 }
    - { by: una, read: aside, error: NOT_FOUND }
    - { by: una, read: t, hidden: [team, assignees, sla_status] }
    - { by: una, list: user, expect: [max, amy, ben, cat, una] }

  H14 Agents see every ticket, or when restricted their teams', their own and those of no team:
    - { by: max, create: ticket, as: ours, values: { subject: Ours, team: support } }
    - { by: max, create: ticket, as: theirs, values: { subject: Theirs, team: billing } }
    - { by: max, create: ticket, as: lent, values: { subject: Lent, team: billing, assignees: [{ agent: amy }] } }
    - { by: max, create: ticket, as: loose, values: { subject: Unsorted } }
    - { by: cat, run: reply, record: theirs, input: { message: Refunded. } }
    - { by: amy, list: ticket, count: 4 }
    - { by: max, update: settings, values: { restrict_by_team: true } }
    - { by: amy, list: ticket, expect: [ours, lent, loose] }
    - { by: amy, read: theirs, error: NOT_FOUND }
    - { by: amy, list: message, count: 0 }

  H14 An agent manager sees and tidies everything, restricted or not:
    - { by: max, update: settings, values: { restrict_by_team: true } }
    - { by: cat, create: ticket, as: t, values: { subject: Spam, team: billing, customer: birch } }
    - { by: cat, run: reply, record: t, input: { message: Stop. } }
    - { by: max, list: message, count: 1 }
    - { by: max, create: comment, values: { ticket: t, body: Deleting this. } }
    - { by: max, create: attachment, values: { ticket: t, name: Headers, link: "https://files.example.com/1" } }
    - { by: cat, delete: t, error: FORBIDDEN }
    - { by: max, delete: t }
    - { by: max, delete: wes_card }
    - { by: max, delete: birch }

  H16 Moving an open ticket drops the agents who are not in the new team:
    - { by: amy, create: ticket, as: t, values: { subject: Help, team: support, assignees: [{ agent: amy }, { agent: ben }] } }
    - { by: amy, update: t, values: { team: billing }, expect: { assignees: [{ agent: ben }] } }

  H16 A resolved ticket keeps its agents:
    - { by: amy, create: ticket, as: t, values: { subject: Help, team: support, assignees: [{ agent: amy }] } }
    - { by: amy, run: resolve, record: t }
    - { by: amy, update: t, values: { team: billing }, expect: { assigned_to: Amy } }

  H16 A restricted agent hands a ticket on, and the new team routes it:
    - { by: max, update: settings, values: { restrict_by_team: true } }
    - { by: max, update: billing, values: { routing: in_turn } }
    - { by: una, create: ticket, as: t, values: { subject: Help } }
    - { by: amy, run: take, record: t }
    - { by: amy, run: transfer, record: t, input: { team: billing } }
    - { by: amy, read: t, error: NOT_FOUND }
    - { by: ben, read: t, expect: { assigned_to: Ben } }

  H17 A team hands out tickets in turn, and says so:
    - { by: max, update: support, values: { routing: in_turn } }
    - { by: max, create: ticket, values: { subject: One, team: support }, expect: { assigned_to: Amy } }
    - { by: max, create: ticket, values: { subject: Two, team: support }, expect: { assigned_to: Ben } }
    - { by: max, create: ticket, values: { subject: Three, team: support }, expect: { assigned_to: Amy } }
    - { notices: ben, expect: [{ message: "HD-0002 is yours: Two" }] }

  H17 A team hands out tickets by the lightest load of open ones:
    - { by: max, update: support, values: { routing: lightest_load } }
    - { by: max, create: ticket, as: one, values: { subject: One, assignees: [{ agent: amy }] } }
    - { by: max, create: ticket, as: two, values: { subject: Two, assignees: [{ agent: amy }] } }
    - { by: max, create: ticket, values: { subject: Three, team: support }, expect: { assigned_to: Ben } }
    - { by: max, create: ticket, values: { subject: Four, team: support }, expect: { assigned_to: Ben } }
    - { by: amy, run: resolve, record: one }
    - { by: amy, run: resolve, record: two }
    - { by: max, create: ticket, values: { subject: Five, team: support }, expect: { assigned_to: Amy } }
    - { by: max, create: ticket, values: { subject: Six, team: support }, expect: { assigned_to: Amy } }

  H17 Nothing goes to a member who is away, or out of a team that routes by hand:
    - { by: max, create: team, as: night, values: { name: Night, members: [{ agent: amy, away: true }, { agent: cat }] } }
    - { by: max, create: ticket, values: { subject: One, team: night }, expect: { assigned_to: Cat } }
    - { by: max, create: ticket, values: { subject: Two, team: night }, expect: { assigned_to: Cat } }
    - { by: max, create: ticket, values: { subject: Three, team: support }, expect: { assignees: [] } }

  H17 Only agents are members or assignees, and each only once:
    - { by: max, create: team, values: { name: Night, members: [{ agent: una }] }, error: BAD_VALUE }
    - { by: max, create: team, values: { name: Night, members: [{ agent: amy }, { agent: amy }] }, error: LISTED_TWICE }
    - { by: max, create: ticket, values: { subject: Help, assignees: [{ agent: una }] }, error: BAD_VALUE }
    - { by: max, create: ticket, values: { subject: Help, assignees: [{ agent: amy }, { agent: amy }] }, error: ALREADY_ASSIGNED }
