# Made-up people, rooms and bookings. Dates count from the Monday of the clock's week.
people:
  priya: { name: Priya Nair, roles: [staff] }
  rosa: { name: Rosa Lindqvist, roles: [reception] }
  tom: { name: Tom Becker, roles: [staff] }
  amara: { name: Amara Osei, roles: [staff] }
  jonas: { name: Jonas Weber, roles: [staff] }
  mei: { name: Mei Tanaka, roles: [staff] }

setup:
  - { at: monday -1 weeks 06:00 }
  - { by: rosa, create: place, as: campus, values: { name: Riverside campus, address: 12 Mill Lane } }
  - { by: rosa, create: place, as: main, values: { name: Main building, within: campus } }
  - { by: rosa, create: place, as: ground, values: { name: Ground floor, within: main } }
  - { by: rosa, create: place, as: first, values: { name: First floor, within: main } }
  - { by: rosa, create: place, as: annexe, values: { name: Annexe, within: campus, address: 14 Mill Lane } }
  - { by: rosa, create: equipment, as: screen, values: { name: Screen } }
  - { by: rosa, create: equipment, as: video, values: { name: Video call } }
  - { by: rosa, create: equipment, as: whiteboard, values: { name: Whiteboard } }
  - { by: rosa, create: equipment, as: projector, values: { name: Projector } }
  - { by: rosa, create: room, as: ash, values: { name: Ash, place: ground, seats: 4, equipment: [screen] } }
  - { by: rosa, create: room, as: birch, values: { name: Birch, place: ground, seats: 6, equipment: [screen, whiteboard] } }
  - { by: rosa, create: room, as: cedar, values: { name: Cedar, place: ground, seats: 8, equipment: [screen, video] } }
  - { by: rosa, create: room, as: elm, values: { name: Elm, place: first, seats: 4, equipment: [whiteboard] } }
  - { by: rosa, create: room, as: hazel, values: { name: Hazel, place: first, seats: 6, equipment: [screen, video] } }
  - { by: rosa, create: room, as: maple, values: { name: Maple, place: first, seats: 10, equipment: [screen, video, whiteboard] } }
  - { by: rosa, create: room, as: oak, values: { name: Oak, place: first, seats: 16, equipment: [screen, video, whiteboard], needs_approval: true } }
  - { by: rosa, create: room, as: workshop, values: { name: Workshop, place: annexe, seats: 30, equipment: [projector, whiteboard], needs_approval: true } }
  - { by: rosa, create: item, as: coffee, values: { name: Coffee, served_in: pots, price: 6.50 } }
  - { by: rosa, create: item, as: water, values: { name: Sparkling water, served_in: bottles, price: 2.20 } }
  - { by: rosa, create: item, as: sandwiches, values: { name: Sandwiches, served_in: trays, price: 24 } }
  - { by: rosa, create: item, as: fruit, values: { name: Fruit, served_in: kg, price: 4.80 } }
  - { by: rosa, create: team, as: product, values: { name: Product } }
  - { by: rosa, create: team, as: sales, values: { name: Sales, quota: 60 } }
  - { by: rosa, create: team, as: finance, values: { name: Finance } }
  - { by: rosa, create: team, as: personnel, values: { name: People team, quota: 200, period: month } }
  - { update: priya, values: { team: product } }
  - { update: tom, values: { team: product } }
  - { update: amara, values: { team: sales } }
  - { update: jonas, values: { team: finance } }
  - { update: mei, values: { team: personnel } }

  # The meetings that come round, until the end of next week.
  - by: priya
    create: booking
    values: { subject: Stand-up, room: ash, starts: monday 09:00, ends: monday 09:30, repeats: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", until: monday +18 days }
  - by: amara
    create: booking
    values: { subject: Customer calls, room: ash, starts: monday 11:00, ends: monday 12:30, repeats: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", until: monday +18 days }
  - by: mei
    create: booking
    values: { subject: One-to-ones, room: ash, starts: monday 14:00, ends: monday 16:00, repeats: "FREQ=WEEKLY;BYDAY=MO,WE,TH", until: monday +18 days, private: true }
  - by: tom
    create: booking
    values: { subject: Pairing, room: birch, starts: monday 10:00, ends: monday 12:00, repeats: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", until: monday +18 days }
  - by: jonas
    create: booking
    values: { subject: Cash review, room: birch, starts: monday 13:30, ends: monday 14:30, repeats: "FREQ=WEEKLY;BYDAY=MO,TU,TH", until: monday +18 days }
  - by: priya
    create: booking
    values: { subject: Design critique, room: birch, starts: monday 15:30, ends: monday 17:00, repeats: "FREQ=WEEKLY;BYDAY=MO,TH,FR", until: monday +18 days }
  - by: amara
    create: booking
    values: { subject: Pipeline review, room: cedar, starts: monday 08:30, ends: monday 10:00, repeats: "FREQ=WEEKLY;BYDAY=MO,TH", until: monday +18 days }
  - by: amara
    create: booking
    values: { subject: Product demo, room: cedar, starts: monday 13:00, ends: monday 14:00, repeats: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", until: monday +18 days }
  - by: tom
    create: booking
    values: { subject: Support handover, room: cedar, starts: monday 16:30, ends: monday 17:30, repeats: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", until: monday +18 days }
  - by: mei
    create: booking
    values: { subject: Interviews, room: elm, starts: monday 09:30, ends: monday 12:00, repeats: "FREQ=WEEKLY;BYDAY=MO,TU,TH", until: monday +18 days, private: true }
  - by: jonas
    create: booking
    values: { subject: Audit questions, room: elm, starts: monday 14:00, ends: monday 15:30, repeats: "FREQ=WEEKLY;BYDAY=MO,WE,FR", until: monday +18 days }
  - by: jonas
    create: booking
    values: { subject: Month-end close, room: hazel, starts: monday 09:00, ends: monday 11:00, repeats: "FREQ=WEEKLY;BYDAY=MO,TU,WE", until: monday +18 days }
  - by: mei
    create: booking
    values: { subject: Induction, room: hazel, starts: monday 11:30, ends: monday 13:00, repeats: "FREQ=WEEKLY;BYDAY=MO,TH", until: monday +18 days }
  - by: tom
    create: booking
    values: { subject: Release planning, room: hazel, starts: monday 15:00, ends: monday 16:00, repeats: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", until: monday +18 days }
  - by: priya
    create: booking
    values: { subject: Roadmap, room: maple, starts: monday 10:30, ends: monday 12:00, repeats: "FREQ=WEEKLY;BYDAY=MO,WE,TH", until: monday +18 days }
  - by: amara
    create: booking
    values: { subject: Sales training, room: maple, starts: monday 14:30, ends: monday 16:30, repeats: "FREQ=WEEKLY;BYDAY=MO,FR", until: monday +18 days }

  # The large rooms, for which reception is asked.
  - by: jonas
    create: booking
    as: board
    values:
      { subject: Board meeting, room: oak, starts: monday +10 days 10:00, ends: monday +10 days 13:00, people: 12, attendees: [priya, amara],
        refreshments: [{ item: coffee, quantity: 3 }, { item: water, quantity: 6 }, { item: sandwiches, quantity: 2 }, { item: fruit, quantity: 1.5 }] }
  - { by: rosa, run: approve, record: board }
  - by: mei
    create: booking
    as: first_aid
    values: { subject: First aid course, room: workshop, starts: monday +8 days 09:00, ends: monday +8 days 16:00, people: 18, refreshments: [{ item: coffee, quantity: 5 }] }
  - { by: rosa, run: approve, record: first_aid }
  - by: priya
    create: booking
    values: { subject: Quarterly planning, room: workshop, starts: monday +15 days 09:00, ends: monday +15 days 17:00, people: 24, attendees: [tom], refreshments: [{ item: sandwiches, quantity: 4 }] }
  - by: amara
    create: booking
    values: { subject: Customer day, room: oak, starts: monday +17 days 13:00, ends: monday +17 days 17:00, people: 15 }
