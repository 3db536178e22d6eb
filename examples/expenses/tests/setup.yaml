now: 2026-03-02 09:00
people:
  dora: { roles: [director, manager] }
  mia: { roles: [manager], manager: dora }
  max: { roles: [manager], manager: dora }
  fay: { roles: [finance], manager: dora }
  ann: { roles: [employee], manager: mia, iban: DE00 1111 }
  bob: { roles: [employee], manager: mia }
setup:
  - { by: fay, create: category, as: meals, values: { name: Meals, limit: 50 } }
  - { by: fay, create: category, as: travel, values: { name: Travel } }
  - by: ann
    create: claim
    as: trip
    values:
      purpose: Trade fair
      lines:
        - { description: Train, category: travel, amount: 120.40 }
        - { description: Lunch, category: meals, amount: 19.90 }
  - { by: ann, list: expense, filter: description == 'Train', as: train }
  - { by: ann, list: expense, filter: description == 'Lunch', as: lunch }
