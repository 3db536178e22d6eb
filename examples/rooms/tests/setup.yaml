now: 2026-03-02 08:00
people:
  rosa: { roles: [reception] }
  ann: { roles: [staff] }
  bob: { roles: [staff] }
  cy: { roles: [staff] }
setup:
  - { by: rosa, create: place, as: campus, values: { name: Campus } }
  - { by: rosa, create: place, as: floor, values: { name: Ground floor, within: campus } }
  - { by: rosa, create: room, as: ash, values: { name: Ash, place: floor, seats: 4 } }
  - { by: rosa, create: room, as: oak, values: { name: Oak, place: floor, seats: 16, needs_approval: true } }
  - { by: rosa, create: item, as: coffee, values: { name: Coffee, served_in: pots, price: 6.50 } }
  - by: ann
    create: booking
    as: review
    values: { subject: Review, room: ash, starts: 2026-03-10 10:00, ends: 2026-03-10 11:00 }
