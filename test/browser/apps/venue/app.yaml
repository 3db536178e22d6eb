format: 1
app: { name: Venue, timezone: Europe/London, locale: en-GB }
screens:
  day:
    {
      type: calendar,
      label: Rooms today,
      entity: booking,
      from: starts,
      to: ends,
      by: room,
      hours: 08:00-18:00,
      color: kind,
    }
  plan: { type: timeline, entity: booking, from: starts, to: ends, by: room, hours: 08:00-18:00, color: kind }
  agenda: { type: calendar, entity: booking, from: starts, to: ends, hours: 08:00-18:00, color: room }
  loans: { type: timeline, entity: loan, from: first_day, to: last_day, by: laptop }
entities:
  room:
    fields:
      name: { type: text, required: true }
      open: { type: boolean, default: true }
  booking:
    fields:
      subject: { type: text, required: true }
      room: { type: ref, to: room, required: true, where: it.open }
      starts: { type: datetime, required: true }
      ends: { type: datetime, required: true }
      kind: { type: choice, values: [meeting, training, visit], default: meeting }
      host: { type: ref, to: user, initial: me }
  laptop:
    fields: { name: text }
  loan:
    fields:
      borrower: text
      laptop: { type: ref, to: laptop }
      first_day: date
      last_day: date
rules:
  booking:
    - no_overlap: { from: starts, to: ends, per: [room] }
      message: The room is taken then.
roles:
  staff:
    grants:
      - { entity: [room, booking, user], can: [read] }
      - { entity: booking, can: [create, update], where: host == me }
