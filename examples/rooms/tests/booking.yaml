scenarios:
  R1 A room is booked once at a time, until that booking is cancelled:
    - by: bob
      create: booking
      values: { subject: Call, room: ash, starts: 2026-03-10 10:30, ends: 2026-03-10 12:00 }
      error: TAKEN
      message: Ash is taken from 10:00 to 11:00.
    - { by: bob, create: booking, as: call, values: { subject: Call, room: ash, starts: 2026-03-10 11:00, ends: 2026-03-10 12:00 } }
    - { by: ann, run: cancel, record: review }
    - { by: bob, update: call, values: { starts: 2026-03-10 10:30 }, expect: { hours: 1.5 } }
    - { by: ann, update: review, values: { subject: Again }, error: CALLED_OFF }

  R2 A booking lies ahead, within the opening hours of one day:
    - { by: ann, update: review, values: { ends: 2026-03-10 21:00 }, error: CLOSED }
    - { by: ann, update: review, values: { ends: 2026-03-11 09:00 }, error: CLOSED }
    - { by: ann, update: review, values: { starts: 2026-02-27 10:00, ends: 2026-02-27 11:00 }, error: PAST }
    - { at: 2026-03-10 12:00 }
    - { by: ann, update: review, values: { subject: Minutes to follow } }
    - { by: ann, run: cancel, record: review, error: RULE_BROKEN }

  R3 The room has a seat for everyone:
    - { by: ann, update: review, values: { people: 5 }, error: TOO_SMALL, message: Ash has 4 seats. }
    - { by: ann, update: review, values: { people: 4 } }

  R4 Reception approves the large rooms, also after a move:
    - { by: ann, read: review, expect: { status: confirmed } }
    - { by: ann, update: review, values: { room: oak }, expect: { status: requested } }
    - { by: ann, run: approve, record: review, error: FORBIDDEN }
    - { by: rosa, run: approve, record: review }
    - { by: rosa, update: review, values: { ends: 2026-03-10 12:00 }, expect: { status: confirmed } }
    - { by: ann, update: review, values: { ends: 2026-03-10 13:00 }, expect: { status: requested } }
    - { by: rosa, run: decline, record: review, input: { reason: The board needs it. } }
    - { notices: ann, expect: [{ message: { contains: Oak is yours } }, { message: { contains: The board needs it. } }] }

  R5 A private booking shows colleagues only that the room is taken:
    - { by: bob, read: review, expect: { subject: Review } }
    - { by: ann, update: review, values: { private: true, attendees: [cy] } }
    - { by: bob, read: review, expect: { room: ash, host: ann }, hidden: [subject, attendees] }
    - { by: cy, read: review, expect: { subject: Review } }
    - { by: bob, run: cancel, record: review, error: FORBIDDEN }

  R6 Attendees hear of a booking and of its end:
    - by: ann
      create: booking
      as: lunch
      values: { subject: Lunch, room: ash, starts: 2026-03-10 12:00, ends: 2026-03-10 13:00, attendees: [bob, cy] }
    - { by: ann, run: cancel, record: lunch, input: { note: Ann is ill. } }
    - { notices: cy, expect: [{ message: { contains: Ann has booked Ash for Lunch } }, { message: { contains: is cancelled. Ann is ill. } }] }

  R10 No place lies within itself:
    - { by: rosa, update: campus, values: { within: floor }, error: BAD_VALUE, field: within }
