# Made-up people and claims, played as a scenario: see docs/reference/scenarios.md.
people:
  helena: { name: Helena Brandt, roles: [director, manager], iban: DE35 0000 0000 4100 2003 00 }
  marco: { name: Marco Ferri, roles: [manager], manager: helena, iban: DE67 0000 0000 4100 2712 13 }
  yusuf: { name: Yusuf Demir, roles: [manager], manager: helena, iban: DE02 0000 0000 4100 3421 26 }
  fiona: { name: Fiona Walsh, roles: [finance], manager: helena, iban: DE34 0000 0000 4100 4130 39 }
  emma: { name: Emma Lindqvist, roles: [employee], manager: marco, iban: DE66 0000 0000 4100 4839 52 }
  kwame: { name: Kwame Mensah, roles: [employee], manager: marco, iban: DE98 0000 0000 4100 5548 65 }
  priya: { name: Priya Nair, roles: [employee], manager: yusuf, iban: DE33 0000 0000 4100 6257 78 }

setup:
  - at: -88 days 09:00
  - { by: fiona, create: category, as: travel, values: { name: Travel } }
  - { by: fiona, create: category, as: hotel, values: { name: Hotel, limit: 600 } }
  - { by: fiona, create: category, as: meals, values: { name: Meals, limit: 60 } }
  - { by: fiona, create: category, as: equipment, values: { name: Equipment, limit: 800 } }
  - { by: fiona, create: category, as: training, values: { name: Training, limit: 2000 } }
  - { by: fiona, create: category, as: office, values: { name: Office supplies, limit: 100 } }

  - at: -74 days 11:58
  - by: emma
    create: claim
    as: claim1
    values:
      purpose: Customer workshop in Hamburg
      lines:
        - { description: Train to Hamburg and back, category: travel, amount: 138.40, spent_on: -4 days }
        - { description: One night near the harbour, category: hotel, amount: 129.00, spent_on: -3 days }
        - { description: Dinner, category: meals, amount: 34.50, spent_on: -4 days }
  - { by: emma, run: submit, record: claim1 }

  - at: -72 days 09:24
  - { by: marco, run: approve, record: claim1 }

  - at: -68 days 13:16
  - { by: fiona, run: pay, record: claim1 }
  - by: priya
    create: claim
    as: claim2
    values:
      purpose: Monitor for the home office
      lines:
        - { description: 27-inch monitor, category: equipment, amount: 289.99, spent_on: -2 days }
        - { description: USB-C cable, category: office, amount: 14.90, spent_on: -2 days }
  - { by: priya, run: submit, record: claim2 }

  - at: -66 days 11:42
  - { by: yusuf, run: approve, record: claim2 }

  - at: -62 days 15:34
  - { by: fiona, run: pay, record: claim2 }

  - at: -61 days 14:17
  - by: kwame
    create: claim
    as: claim3
    values:
      purpose: Trade fair in Lyon
      lines:
        - { description: Flights, category: travel, amount: 412.80, spent_on: -9 days }
        - { description: Three nights, category: hotel, amount: 468.00, spent_on: -2 days }
        - { description: Tram tickets, category: travel, amount: 11.40, spent_on: -3 days }
        - { description: Lunch with a supplier, category: meals, amount: 52.00, spent_on: -3 days }
        - { description: Dinner, category: meals, amount: 41.20, spent_on: -4 days }
        - { description: Printing of leaflets, category: office, amount: 86.00, spent_on: -7 days }
  - { by: kwame, run: submit, record: claim3 }

  - at: -60 days 13:00
  - { by: marco, run: escalate, record: claim3 }

  - at: -59 days 12:43
  - { by: helena, run: approve, record: claim3 }

  - at: -56 days 09:52
  - { by: fiona, update: claim3, values: { audit_note: Receipts checked against the card statement. } }

  - at: -55 days 16:35
  - { by: fiona, run: pay, record: claim3 }
  - by: emma
    create: claim
    as: claim4
    values:
      purpose: Team lunch for new colleagues
      lines:
        - { description: Lunch for four, category: meals, amount: 58.60, spent_on: -1 day }
  - { by: emma, run: submit, record: claim4 }

  - at: -53 days 14:01
  - { by: marco, run: approve, record: claim4 }

  - at: -49 days 10:53
  - { by: fiona, run: pay, record: claim4 }

  - at: -47 days 16:19
  - by: marco
    create: claim
    as: claim5
    values:
      purpose: Quarterly review in Munich
      lines:
        - { description: Train to Munich and back, category: travel, amount: 189.80, spent_on: -3 days }
        - { description: Two nights, category: hotel, amount: 276.00, spent_on: -1 day }
  - { by: marco, run: submit, record: claim5 }

  - at: -45 days 14:45
  - { by: helena, run: approve, record: claim5 }

  - at: -41 days 10:37
  - { by: fiona, run: pay, record: claim5 }
  - by: emma
    create: claim
    as: claim6
    values:
      purpose: Accessibility course
      lines:
        - { description: Two-day course, category: training, amount: 740.00, spent_on: -6 days }
        - { description: Course book, category: office, amount: 39.95, spent_on: -8 days }
  - { by: emma, run: submit, record: claim6 }

  - at: -39 days 16:03
  - { by: marco, run: approve, record: claim6 }

  - at: -35 days 12:55
  - { by: fiona, run: pay, record: claim6 }

  - at: -33 days 10:21
  - by: priya
    create: claim
    as: claim7
    values:
      purpose: Site visit in Rotterdam
      lines:
        - { description: Train tickets, category: travel, amount: 156.00, spent_on: -5 days }
        - { description: One night, category: hotel, amount: 142.50, spent_on: -4 days }
        - { description: Taxi to the terminal, category: travel, amount: 38.00, spent_on: -4 days }
  - { by: priya, run: submit, record: claim7 }

  - at: -31 days 16:47
  - { by: yusuf, run: approve, record: claim7 }

  - at: -27 days 12:39
  - { by: fiona, run: pay, record: claim7 }
  - by: emma
    create: claim
    as: claim8
    values:
      purpose: Taxi after the late release
      lines:
        - { description: Taxi home, category: travel, amount: 31.70, spent_on: -1 day }
  - { by: emma, run: submit, record: claim8 }

  - at: -25 days 10:05
  - { by: marco, run: approve, record: claim8 }

  - at: -21 days 14:57
  - { by: fiona, run: pay, record: claim8 }

  - at: -19 days 12:23
  - by: kwame
    create: claim
    as: claim9
    values:
      purpose: Headphones
      lines:
        - { description: Noise-cancelling headphones, category: equipment, amount: 349.00, spent_on: -2 days }
  - { by: kwame, run: submit, record: claim9 }

  - at: -18 days 11:06
  - { by: marco, run: reject, record: claim9, input: { reason: IT has these in stock. Please return them and ask there. } }

  - at: -16 days 09:32
  - by: emma
    create: claim
    as: claim10
    values:
      purpose: Partner day in Vienna
      lines:
        - { description: Night train, category: travel, amount: 174.90, spent_on: -5 days }
        - { description: One night, category: hotel, amount: 118.00, spent_on: -3 days }
        - { description: Breakfast, category: meals, amount: 12.80, spent_on: -4 days }
  - { by: emma, run: submit, record: claim10 }

  - at: -14 days 15:58
  - { by: marco, run: approve, record: claim10 }

  - at: -13 days 14:41
  - by: priya
    create: claim
    as: claim11
    values:
      purpose: Database conference in Prague
      lines:
        - { description: Conference ticket, category: training, amount: 890.00, spent_on: -20 days }
        - { description: Train tickets, category: travel, amount: 98.60, spent_on: -5 days }
        - { description: Three nights, category: hotel, amount: 384.00, spent_on: -2 days }
  - { by: priya, run: submit, record: claim11 }

  - at: -12 days 13:24
  - { by: yusuf, run: escalate, record: claim11 }

  - at: -11 days 12:07
  - { by: helena, run: approve, record: claim11 }
  - by: emma
    create: claim
    as: claim12
    values:
      purpose: Standing desk mat
      lines:
        - { description: Desk mat, category: equipment, amount: 79.00, spent_on: -3 days }
  - { by: emma, run: submit, record: claim12 }

  - at: -10 days 11:50
  - { by: marco, run: reject, record: claim12, input: { reason: The receipt is missing. Please hand it in and submit again. } }

  - at: -8 days 09:16
  - by: kwame
    create: claim
    as: claim13
    values:
      purpose: Sales kick-off in Lisbon
      lines:
        - { description: Flights, category: travel, amount: 528.30, spent_on: -12 days }
        - { description: Four nights, category: hotel, amount: 596.00, spent_on: -1 day }
        - { description: Dinner, category: meals, amount: 46.00, spent_on: -3 days }
  - { by: kwame, run: submit, record: claim13 }

  - at: -7 days 16:59
  - { by: marco, run: escalate, record: claim13 }

  - at: -6 days 15:42
  - by: yusuf
    create: claim
    as: claim14
    values:
      purpose: Interviews in Leipzig
      lines:
        - { description: Train tickets, category: travel, amount: 84.20, spent_on: -2 days }
        - { description: Lunch with a candidate, category: meals, amount: 44.90, spent_on: -2 days }
  - { by: yusuf, run: submit, record: claim14 }

  - at: -4 days 13:08
  - by: emma
    create: claim
    as: claim15
    values:
      purpose: User research in Cologne
      lines:
        - { description: Train to Cologne and back, category: travel, amount: 146.20, spent_on: -3 days }
        - { description: One night, category: hotel, amount: 109.00, spent_on: -2 days }
        - { description: Coffee for participants, category: meals, amount: 23.60, spent_on: -2 days }
        - { description: Sticky notes and markers, category: office, amount: 18.45, spent_on: -4 days }
  - { by: emma, run: submit, record: claim15 }

  - at: -3 days 12:51
  - by: kwame
    create: claim
    as: claim16
    values:
      purpose: Cloud certification
      lines:
        - { description: Exam and preparation course, category: training, amount: 1240.00, spent_on: -5 days }
  - { by: kwame, run: submit, record: claim16 }

  - at: -2 days 11:34
  - by: priya
    create: claim
    as: claim17
    values:
      purpose: Whiteboard supplies
      lines:
        - { description: Markers and magnets, category: office, amount: 27.30, spent_on: -1 day }
  - { by: priya, run: submit, record: claim17 }

  - at: -1 day 10:17
  - by: emma
    create: claim
    as: claim18
    values:
      purpose: Design meet-up in Potsdam
      lines:
        - { description: Regional train, category: travel, amount: 9.40, spent_on: -1 day }
        - { description: Entry ticket, category: training, amount: 25.00, spent_on: -1 day }
