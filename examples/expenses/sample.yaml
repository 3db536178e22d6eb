# Sample data: made-up people and claims. Each entry is written as its person, under the app's rules.
# A ref is the name of an earlier entry, and a number in a date field counts days from the entry's own day.

- create: user
  name: helena
  days_ago: 90
  values: { name: Helena Brandt, email: helena@example.com, roles: [director, manager], iban: DE35 0000 0000 4100 2003 00 }
- create: user
  name: marco
  days_ago: 90
  values: { name: Marco Ferri, email: marco@example.com, roles: [manager], manager: helena, iban: DE67 0000 0000 4100 2712 13 }
- create: user
  name: yusuf
  days_ago: 90
  values: { name: Yusuf Demir, email: yusuf@example.com, roles: [manager], manager: helena, iban: DE02 0000 0000 4100 3421 26 }
- create: user
  name: fiona
  days_ago: 90
  values: { name: Fiona Walsh, email: fiona@example.com, roles: [finance], manager: helena, iban: DE34 0000 0000 4100 4130 39 }
- create: user
  name: emma
  days_ago: 90
  values: { name: Emma Lindqvist, email: emma@example.com, roles: [employee], manager: marco, iban: DE66 0000 0000 4100 4839 52 }
- create: user
  name: kwame
  days_ago: 90
  values: { name: Kwame Mensah, email: kwame@example.com, roles: [employee], manager: marco, iban: DE98 0000 0000 4100 5548 65 }
- create: user
  name: priya
  days_ago: 90
  values: { name: Priya Nair, email: priya@example.com, roles: [employee], manager: yusuf, iban: DE33 0000 0000 4100 6257 78 }

- { create: category, name: travel, by: fiona, days_ago: 88, values: { name: Travel } }
- { create: category, name: hotel, by: fiona, days_ago: 88, values: { name: Hotel, limit: 600 } }
- { create: category, name: meals, by: fiona, days_ago: 88, values: { name: Meals, limit: 60 } }
- { create: category, name: equipment, by: fiona, days_ago: 88, values: { name: Equipment, limit: 800 } }
- { create: category, name: training, by: fiona, days_ago: 88, values: { name: Training, limit: 2000 } }
- { create: category, name: office, by: fiona, days_ago: 88, values: { name: Office supplies, limit: 100 } }

- create: claim
  by: emma
  days_ago: 74
  values:
    purpose: Customer workshop in Hamburg
    lines:
      - { description: Train to Hamburg and back, category: travel, amount: 138.40, spent_on: -4 }
      - { description: One night near the harbour, category: hotel, amount: 129.00, spent_on: -3 }
      - { description: Dinner, category: meals, amount: 34.50, spent_on: -4 }
  then:
    - { run: submit, by: emma, days_ago: 74 }
    - { run: approve, by: marco, days_ago: 72 }
    - { run: pay, by: fiona, days_ago: 68 }

- create: claim
  by: priya
  days_ago: 68
  values:
    purpose: Monitor for the home office
    lines:
      - { description: 27-inch monitor, category: equipment, amount: 289.99, spent_on: -2 }
      - { description: USB-C cable, category: office, amount: 14.90, spent_on: -2 }
  then:
    - { run: submit, by: priya, days_ago: 68 }
    - { run: approve, by: yusuf, days_ago: 66 }
    - { run: pay, by: fiona, days_ago: 62 }

- create: claim
  by: kwame
  days_ago: 61
  values:
    purpose: Trade fair in Lyon
    lines:
      - { description: Flights, category: travel, amount: 412.80, spent_on: -9 }
      - { description: Three nights, category: hotel, amount: 468.00, spent_on: -2 }
      - { description: Tram tickets, category: travel, amount: 11.40, spent_on: -3 }
      - { description: Lunch with a supplier, category: meals, amount: 52.00, spent_on: -3 }
      - { description: Dinner, category: meals, amount: 41.20, spent_on: -4 }
      - { description: Printing of leaflets, category: office, amount: 86.00, spent_on: -7 }
  then:
    - { run: submit, by: kwame, days_ago: 61 }
    - { run: escalate, by: marco, days_ago: 60 }
    - { run: approve, by: helena, days_ago: 59 }
    - { by: fiona, days_ago: 56, values: { audit_note: Receipts checked against the card statement. } }
    - { run: pay, by: fiona, days_ago: 55 }

- create: claim
  by: emma
  days_ago: 55
  values:
    purpose: Team lunch for new colleagues
    lines:
      - { description: Lunch for four, category: meals, amount: 58.60, spent_on: -1 }
  then:
    - { run: submit, by: emma, days_ago: 55 }
    - { run: approve, by: marco, days_ago: 53 }
    - { run: pay, by: fiona, days_ago: 49 }

- create: claim
  by: marco
  days_ago: 47
  values:
    purpose: Quarterly review in Munich
    lines:
      - { description: Train to Munich and back, category: travel, amount: 189.80, spent_on: -3 }
      - { description: Two nights, category: hotel, amount: 276.00, spent_on: -1 }
  then:
    - { run: submit, by: marco, days_ago: 47 }
    - { run: approve, by: helena, days_ago: 45 }
    - { run: pay, by: fiona, days_ago: 41 }

- create: claim
  by: emma
  days_ago: 41
  values:
    purpose: Accessibility course
    lines:
      - { description: Two-day course, category: training, amount: 740.00, spent_on: -6 }
      - { description: Course book, category: office, amount: 39.95, spent_on: -8 }
  then:
    - { run: submit, by: emma, days_ago: 41 }
    - { run: approve, by: marco, days_ago: 39 }
    - { run: pay, by: fiona, days_ago: 35 }

- create: claim
  by: priya
  days_ago: 33
  values:
    purpose: Site visit in Rotterdam
    lines:
      - { description: Train tickets, category: travel, amount: 156.00, spent_on: -5 }
      - { description: One night, category: hotel, amount: 142.50, spent_on: -4 }
      - { description: Taxi to the terminal, category: travel, amount: 38.00, spent_on: -4 }
  then:
    - { run: submit, by: priya, days_ago: 33 }
    - { run: approve, by: yusuf, days_ago: 31 }
    - { run: pay, by: fiona, days_ago: 27 }

- create: claim
  by: emma
  days_ago: 27
  values:
    purpose: Taxi after the late release
    lines:
      - { description: Taxi home, category: travel, amount: 31.70, spent_on: -1 }
  then:
    - { run: submit, by: emma, days_ago: 27 }
    - { run: approve, by: marco, days_ago: 25 }
    - { run: pay, by: fiona, days_ago: 21 }

- create: claim
  by: kwame
  days_ago: 19
  values:
    purpose: Headphones
    lines:
      - { description: Noise-cancelling headphones, category: equipment, amount: 349.00, spent_on: -2 }
  then:
    - { run: submit, by: kwame, days_ago: 19 }
    - { run: reject, by: marco, days_ago: 18, values: { reason: IT has these in stock. Please return them and ask there. } }

- create: claim
  by: emma
  days_ago: 16
  values:
    purpose: Partner day in Vienna
    lines:
      - { description: Night train, category: travel, amount: 174.90, spent_on: -5 }
      - { description: One night, category: hotel, amount: 118.00, spent_on: -3 }
      - { description: Breakfast, category: meals, amount: 12.80, spent_on: -4 }
  then:
    - { run: submit, by: emma, days_ago: 16 }
    - { run: approve, by: marco, days_ago: 14 }

- create: claim
  by: priya
  days_ago: 13
  values:
    purpose: Database conference in Prague
    lines:
      - { description: Conference ticket, category: training, amount: 890.00, spent_on: -20 }
      - { description: Train tickets, category: travel, amount: 98.60, spent_on: -5 }
      - { description: Three nights, category: hotel, amount: 384.00, spent_on: -2 }
  then:
    - { run: submit, by: priya, days_ago: 13 }
    - { run: escalate, by: yusuf, days_ago: 12 }
    - { run: approve, by: helena, days_ago: 11 }

- create: claim
  by: emma
  days_ago: 11
  values:
    purpose: Standing desk mat
    lines:
      - { description: Desk mat, category: equipment, amount: 79.00, spent_on: -3 }
  then:
    - { run: submit, by: emma, days_ago: 11 }
    - { run: reject, by: marco, days_ago: 10, values: { reason: The receipt is missing. Please hand it in and submit again. } }

- create: claim
  by: kwame
  days_ago: 8
  values:
    purpose: Sales kick-off in Lisbon
    lines:
      - { description: Flights, category: travel, amount: 528.30, spent_on: -12 }
      - { description: Four nights, category: hotel, amount: 596.00, spent_on: -1 }
      - { description: Dinner, category: meals, amount: 46.00, spent_on: -3 }
  then:
    - { run: submit, by: kwame, days_ago: 8 }
    - { run: escalate, by: marco, days_ago: 7 }

- create: claim
  by: yusuf
  days_ago: 6
  values:
    purpose: Interviews in Leipzig
    lines:
      - { description: Train tickets, category: travel, amount: 84.20, spent_on: -2 }
      - { description: Lunch with a candidate, category: meals, amount: 44.90, spent_on: -2 }
  then:
    - { run: submit, by: yusuf, days_ago: 6 }

- create: claim
  by: emma
  days_ago: 4
  values:
    purpose: User research in Cologne
    lines:
      - { description: Train to Cologne and back, category: travel, amount: 146.20, spent_on: -3 }
      - { description: One night, category: hotel, amount: 109.00, spent_on: -2 }
      - { description: Coffee for participants, category: meals, amount: 23.60, spent_on: -2 }
      - { description: Sticky notes and markers, category: office, amount: 18.45, spent_on: -4 }
  then:
    - { run: submit, by: emma, days_ago: 4 }

- create: claim
  by: kwame
  days_ago: 3
  values:
    purpose: Cloud certification
    lines:
      - { description: Exam and preparation course, category: training, amount: 1240.00, spent_on: -5 }
  then:
    - { run: submit, by: kwame, days_ago: 3 }

- create: claim
  by: priya
  days_ago: 2
  values:
    purpose: Whiteboard supplies
    lines:
      - { description: Markers and magnets, category: office, amount: 27.30, spent_on: -1 }
  then:
    - { run: submit, by: priya, days_ago: 2 }

- create: claim
  by: emma
  days_ago: 1
  values:
    purpose: Design meet-up in Potsdam
    lines:
      - { description: Regional train, category: travel, amount: 9.40, spent_on: -1 }
      - { description: Entry ticket, category: training, amount: 25.00, spent_on: -1 }
