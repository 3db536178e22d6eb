format: 1
app: { name: Rooms, purpose: Meetings that repeat and a waiting list., timezone: Europe/Berlin }

entities:
  room:
    fields:
      name: { type: text, required: true }
      seats: { type: integer, required: true }
      cleaning_minutes: { type: integer, default: 0 }
  closure:
    fields:
      falls_on: { type: date, required: true, unique: true }
  meeting:
    fields:
      title: { type: text, required: true }
      host: { type: ref, to: user, initial: me }
      guests: { type: integer, required: true, default: 1 }
      room: { type: ref, to: room, required: true, where: it.seats >= guests }
      first_day: { type: date, required: true }
      last_day: { type: date, required: true, initial: first_day }
      weekdays: { type: choice, multiple: true, values: ['1', '2', '3', '4', '5'] }
      starts_at: { type: time, required: true }
      length: { type: integer, required: true, default: 60 }
      status: { type: state, values: [booked, cancelled] }
  slot:
    fields:
      meeting: { type: ref, to: meeting, required: true, inverse: slots, on_delete: cascade }
      room: { type: ref, to: room, formula: meeting.room }
      starts: { type: datetime, required: true }
      ends: { type: datetime, formula: starts + minutes(meeting.length + room.cleaning_minutes) }
  attendee:
    fields:
      meeting: { type: ref, to: meeting, required: true, inverse: attendees }
      person: { type: ref, to: user, required: true, initial: me }
      status: { type: state, values: [waiting, seated] }

workflows:
  meeting:
    lay_out:
      on: [create, update]
      when: >
        old == null || first_day != old.first_day || last_day != old.last_day || starts_at != old.starts_at
        || weekdays != old.weekdays
      do:
        - delete: slots.filter(s, s.starts > now)
        - for:
            day: dates(greatest(first_day, today), last_day)
          if: (weekdays.size() == 0 || string(weekday(day)) in weekdays) && !db.closure.exists(c, c.falls_on == day)
          create: slot
          values: { meeting: self, starts: 'datetime(day, starts_at)' }
    cancel:
      from: booked
      to: cancelled
      do:
        - notify: attendees.map(a, a.person).filter(p, p != me)
          message: '{title} on {slots.min(s, s.starts)} is cancelled.'
    reinstate: { from: cancelled, to: booked }
    invite:
      input: { people: { type: ref, to: user, multiple: true, required: true } }
      do:
        - for: { person: input.people }
          if: '!attendees.exists(a, a.person == person)'
          create: attendee
          values: { meeting: self, person: person }
  attendee:
    seat:
      on: create
      from: waiting
      to: seated
      when: meeting.attendees.filter(a, a.status == 'seated').size() < meeting.guests
    free_seat:
      on: delete
      from: seated
      do:
        - run: seat
          record: meeting.attendees.filter(a, a.status == 'waiting').first()

rules:
  meeting:
    - { always: guests <= room.seats, error: TOO_SMALL }
  slot:
    - no_overlap: { from: starts, to: ends, per: [room] }
      when: meeting.status == 'booked'
      error: TAKEN

roles:
  staff:
    grants:
      - { entity: room, can: [read] }
      - { entity: user, can: [read], fields: [name] }
      - { entity: slot, can: [read] }
      - { entity: meeting, can: [read] }
      - { entity: meeting, can: [create, update, cancel, reinstate, invite], where: host == me }
      - { entity: attendee, can: [read, delete], where: person == me }

calls:
  free_rooms:
    input: { from: { type: datetime, required: true }, until: { type: datetime, required: true } }
    returns:
      rooms: >
        db.room.filter(r, !db.slot.exists(s,
        s.room == r && s.meeting.status == 'booked' && s.starts < input.until && s.ends > input.from))

errors:
  TOO_SMALL: '{room.name} is too small for {title}.'
  TAKEN: '{room.name} is taken at {it.starts} by {it.meeting.title}.'
