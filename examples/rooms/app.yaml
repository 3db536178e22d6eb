format: 1

app:
  name: Rooms
  purpose: >
    Staff book meeting rooms, once or as a series, and order refreshments. Reception sees which room
    is free, approves the large ones, and reports how the rooms are used.
  timezone: Europe/London
  locale: en-GB

constants:
  OPENS: { value: "07:00", help: The earliest start of a booking. }
  CLOSES: { value: "20:00", help: The latest end of a booking. }
  LONGEST_SERIES_MONTHS: 12

screens:
  today:
    type: calendar
    label: Day plan
    entity: booking
    where: is_live
    from: starts
    to: ends
    by: room
    hours: 08:00-18:00
    color: team
    card: [subject, host]
  week:
    type: timeline
    label: Week by room
    entity: booking
    where: is_live
    from: starts
    to: ends
    by: room
    hours: 08:00-18:00
    color: team
  my_bookings:
    type: table
    entity: booking
    where: (host == me || me in attendees) && ends >= now
    columns: [subject, room, starts, ends, host, status]
    sort: [starts]
    colors: [{ when: "date(starts) == today", color: blue, label: Today }]
  requests:
    type: table
    section: Reception
    entity: booking
    roles: [reception]
    where: status == 'requested'
    columns: [subject, room, starts, ends, host, people]
    sort: [starts]
    colors: [{ when: "date(starts) <= today + days(2)", color: orange, label: Within two days, cells: [starts] }]
  bookings:
    type: table
    section: Reception
    label: All bookings
    entity: booking
    roles: [reception]
    columns: [subject, room, starts, ends, host, team, hours, status]
    sort: [-starts]
  overview:
    type: dashboard
    section: Reception
    roles: [reception]
    filters:
      Period: [booking.starts, refreshment.booking.starts]
      Team: [booking.team, refreshment.booking.team]
    tiles:
      - { label: Waiting for approval, entity: booking, where: status == 'requested' }
      - { label: Hours booked, entity: booking, where: is_live, sum: hours }
      - { label: Refreshments, entity: refreshment, where: booking.is_live, sum: cost }
      - { label: Hours by week, entity: booking, where: is_live, sum: hours, group: "start_of(starts, 'week')", series: team }
      - { label: Hours by room, entity: booking, where: is_live, sum: hours, group: room }
      - { screen: requests }
  use:
    type: pivot
    section: Reception
    label: Use of rooms
    entity: booking
    roles: [reception]
    where: is_live
    rows: [room.place, room]
    columns: [team]
    sum: hours
  rooms: { type: table, section: Set-up, entity: room, columns: [name, place, seats, equipment, needs_approval], sort: [name] }
  places: { type: table, section: Set-up, entity: place, columns: [name, address], sort: [name] }
  teams: { type: table, section: Set-up, entity: team, roles: [reception] }
  items: { type: table, section: Set-up, label: Refreshments on offer, entity: item, roles: [reception] }
  equipment: { type: table, section: Set-up, entity: equipment, roles: [reception] }
  booking_page:
    type: record
    entity: booking
    sections:
      Booking: [subject, room, starts, ends, host, people, attendees, private]
      Room: { show_when: room != null, fields: [room.place, room.seats] }
      Series: [repeats, until, first_of_series]
      Later bookings: { show_when: later_bookings.size() > 0, fields: [later_bookings] }
      Refreshments: [refreshments]

entities:
  user:
    fields:
      team: { type: ref, to: team, inverse: members }

  team:
    fields:
      name: { type: text, required: true, unique: true }
      quota: { type: decimal, scale: 1, unit: h, min: 0, help: "How long the team may book rooms in each period. When empty, there is no limit." }
      period: { type: choice, values: [week, month], required: true, default: week }

  place:
    help: Sites, buildings and floors.
    fields:
      name: { type: text, required: true }
      within: { type: ref, to: place, inverse: parts, tree: true }
      address: text

  equipment:
    plural: Equipment
    fields:
      name: { type: text, required: true, unique: true }

  room:
    key: name
    fields:
      name: { type: text, required: true, unique: true }
      place: { type: ref, to: place, required: true, inverse: rooms }
      seats: { type: integer, required: true, min: 1 }
      equipment: { type: ref, to: equipment, multiple: true, inverse: rooms, on_delete: clear }
      needs_approval: { type: boolean, default: false }

  booking:
    title: subject
    comments: is_mine || has_role('reception')
    define:
      is_live: status in ['requested', 'confirmed']
      is_mine: host == me || me in attendees
      period_starts: start_of(starts, team.period)
      period_ends: end_of(starts, team.period)
      hours_in_period: >
        team.bookings.filter(b, b.is_live && b.starts >= period_starts && b.starts < period_ends + days(1))
          .sum(b, b.hours)
    fields:
      subject: { type: text, required: true }
      room: { type: ref, to: room, required: true, inverse: bookings }
      starts: { type: datetime, required: true }
      ends: { type: datetime, required: true }
      host: { type: ref, to: user, required: true, initial: me }
      team: { type: ref, to: team, readonly: true, initial: host.team, inverse: bookings }
      people: { type: integer, min: 1, label: Number of people }
      attendees: { type: ref, to: user, multiple: true, help: They are told of the booking and find it among their own. }
      private: { type: boolean, default: false, help: Colleagues see that the room is taken but not what for. }
      repeats: recurrence
      until: { type: date, show_when: repeats != null }
      first_of_series: { type: ref, to: booking, readonly: true, inverse: later_bookings, on_delete: clear, show_when: first_of_series != null }
      status:
        type: state
        values:
          requested: { color: yellow }
          confirmed: { color: green }
          declined: { color: red }
          cancelled: { color: gray }
      hours: { type: decimal, unit: h, formula: "hours_between(starts, ends)" }

  item:
    fields:
      name: { type: text, required: true, unique: true }
      served_in: { type: text, required: true, help: "Such as pots or trays." }
      price: { type: decimal, currency: GBP, required: true, min: 0 }

  refreshment:
    title: item
    fields:
      booking: { type: ref, to: booking, owned: true, inverse: refreshments }
      item: { type: ref, to: item, required: true }
      quantity: { type: decimal, scale: 3, unit: item.served_in, required: true, min: 0 }
      served: { type: decimal, scale: 3, unit: item.served_in, readonly: true, default: 0 }
      cost: { formula: item.price * quantity }

workflows:
  booking:
    approve:
      from: requested
      to: confirmed
      do:
        - { notify: host, if: "host != me", message: "{room} is yours on {starts}." }
    decline:
      from: requested
      to: declined
      input: { reason: { type: text, required: true } }
      do:
        - { notify: host, message: "{room} on {starts} was declined: {input.reason}" }
    cancel:
      label: Cancel booking
      from: [requested, confirmed]
      to: cancelled
      when: ends > now
      message: It is over already.
      inbox: false
      input: { note: { type: text, help: The attendees are told this. } }
      do:
        - { notify: attendees, if: first_of_series == null || input.note != null, message: "{subject} on {starts} is cancelled. {input.note}" }
    cancel_series:
      label: Cancel the later bookings
      show_when: repeats != null
      when: later_bookings.exists(b, b.is_live && b.ends > now)
      message: No later bookings are left.
      do:
        - { run: cancel, record: "later_bookings.filter(b, b.is_live && b.ends > now)" }
    serve_refreshments:
      show_when: refreshments.size() > 0
      from: confirmed
      when: refreshments.exists(r, r.served < r.quantity)
      message: Nothing is left to serve.
      input:
        trolley:
          label: Served now
          rows: refreshments.filter(r, r.served < r.quantity)
          columns:
            amount: { type: decimal, scale: 3, min: 0, required: true, initial: quantity - served }
      do:
        - { update: input.trolley, values: { served: it.served + it.amount } }
    confirm_at_once: { on: [create], from: requested, to: confirmed, when: "!room.needs_approval" }
    ask_again:
      on: [update]
      from: confirmed
      to: requested
      when: >
        room.needs_approval && !has_role('reception')
        && (room != old.room || starts != old.starts || ends != old.ends)
    tell_attendees:
      on: [create]
      when: first_of_series == null
      do:
        - { notify: attendees, message: "{host} has booked {room} for {subject} on {starts}." }
    book_series:
      on: [create]
      when: repeats != null && until <= date(starts) + months(LONGEST_SERIES_MONTHS)
      do:
        - for: { day: "repeat(starts, until, repeats)" }
          if: day > date(starts)
          skip_refused: true
          create: booking
          copy: self
          values:
            starts: datetime(day, time(starts))
            ends: datetime(day, time(ends))
            first_of_series: self
            repeats: null
            until: null

  refreshment:
    serve:
      when: served < quantity
      message: It has been served.
      do:
        - set: { served: quantity }

rules:
  booking:
    - { no_overlap: { from: starts, to: ends, per: [room] }, when: is_live, error: TAKEN }
    - check: date(starts) == date(ends) && time(starts) >= time(OPENS) && time(ends) <= time(CLOSES)
      field: ends
      error: CLOSED
    - { check: ends > now, when: "starts != old.starts || ends != old.ends", field: starts, error: PAST }
    - { check: people <= room.seats, when: people != null && is_live, field: people, error: TOO_SMALL }
    - check: until > date(starts) && until <= date(starts) + months(LONGEST_SERIES_MONTHS)
      on: [create]
      when: repeats != null
      field: until
      error: SERIES_END
    - { check: repeats == old.repeats && until == old.until, on: [update], field: repeats, error: SERIES_FIXED }
    - { check: hours_in_period <= team.quota, when: is_live && team.quota != null, on: [create, update], error: QUOTA }
    - { lock: "status in ['declined', 'cancelled']", error: CALLED_OFF }

roles:
  staff:
    grants:
      - { entity: [room, place, equipment, item, team], can: [read] }
      - { entity: user, can: [read], fields: [name, team] }
      - { entity: booking, can: [read], fields: [room, starts, ends, host, team, repeats, until, status, hours] }
      - { entity: booking, can: [read], where: "!private || is_mine" }
      - { entity: booking, can: [create, update, cancel, cancel_series], where: host == me }
  reception:
    includes: [staff]
    grants:
      - { entity: [room, place, equipment, item, team], can: [create, update, delete] }
      - { entity: booking, can: [read, create, update, approve, decline, cancel, cancel_series, serve_refreshments] }
      - { entity: refreshment, can: [serve] }

errors:
  TAKEN: "{room} is taken from {time(it.starts)} to {time(it.ends)}."
  CLOSED: Rooms can be booked from {OPENS} to {CLOSES}, within one day.
  PAST: That time is over.
  TOO_SMALL: "{room} has {room.seats} seats."
  SERIES_END: Say until when it repeats, up to {LONGEST_SERIES_MONTHS} months ahead.
  SERIES_FIXED: To change a series, cancel its later bookings and book a new one.
  CALLED_OFF: It no longer takes place.
  QUOTA: "{team} has used up its hours for that period."
