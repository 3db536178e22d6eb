now: 2026-03-20 09:00
people:
  ann: { roles: [staff] }
  bob: { roles: [staff] }
  cem: { roles: [staff] }
setup:
  - { create: room, as: attic, values: { name: Attic, seats: 4 } }
  - { create: room, as: hall, values: { name: Hall, seats: 40 } }
  - { create: closure, values: { falls_on: 2026-04-06 } }
  - by: ann
    create: meeting
    as: weekly
    values:
      {
        title: Weekly,
        room: attic,
        first_day: 2026-03-23,
        last_day: 2026-04-13,
        weekdays: ['1'],
        starts_at: '10:00',
      }
scenarios:
  A series keeps its hour over a change of the clocks, and is laid out anew:
    - {
        list: slot,
        expect: [{ starts: 2026-03-23 10:00 }, { starts: 2026-03-30 10:00 }, { ends: 2026-04-13 11:00 }],
      }
    - at: 2026-03-24 09:00
    - { by: ann, update: weekly, values: { weekdays: ['2'], last_day: 2026-04-01 } }
    - {
        list: slot,
        expect: [{ starts: 2026-03-23 10:00 }, { starts: 2026-03-24 10:00 }, { starts: 2026-03-31 10:00 }],
      }
  No change anywhere lets two meetings share a room:
    - by: bob
      create: meeting
      values: { title: Talk, room: attic, first_day: 2026-03-30, starts_at: '10:30' }
      error: TAKEN
      message: Attic is taken at Mar 30, 2026, 10:00 AM by Weekly.
    - {
        by: bob,
        create: meeting,
        as: talk,
        values: { title: Talk, room: attic, first_day: 2026-03-30, starts_at: '11:00' },
      }
    - { by: ann, update: weekly, values: { length: 61 }, error: TAKEN }
    - { update: attic, values: { cleaning_minutes: 5 }, error: TAKEN }
    - { by: ann, run: cancel, record: weekly }
    - { by: bob, update: talk, values: { starts_at: '10:00' } }
    - { by: ann, run: reinstate, record: weekly, error: TAKEN }
    - { by: bob, update: talk, values: { room: hall } }
    - { by: ann, run: reinstate, record: weekly }
    - { by: bob, update: talk, values: { room: attic }, error: TAKEN }
    - {
        by: bob,
        call: free_rooms,
        input: { from: 2026-03-23 10:30, until: 2026-03-23 12:00 },
        expect: { rooms: [hall] },
      }
  The first in line takes a seat that is given up:
    - { by: ann, choices: meeting.room, values: { guests: 5 }, expect: [hall] }
    - { update: attic, values: { seats: 0 }, error: TOO_SMALL }
    - { by: ann, run: invite, record: weekly, input: { people: [bob, cem, bob] } }
    - {
        list: attendee,
        as: seat,
        expect: [{ person: bob, status: seated }, { person: cem, status: waiting }],
      }
    - { by: bob, delete: seat }
    - { list: attendee, expect: [{ person: cem, status: seated }] }
    - { by: ann, run: cancel, record: weekly }
    - { notices: cem, expect: [{ message: 'Weekly on Mar 23, 2026, 10:00 AM is cancelled.' }] }
