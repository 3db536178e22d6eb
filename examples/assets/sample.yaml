# Made-up people and equipment. Each step is taken by its person, under the app's rules.
people:
  maeve: { name: Maeve Conlon, roles: [asset_manager] }
  tariq: { name: Tariq Haddad, roles: [technician] }
  astrid: { name: Astrid Nyberg, roles: [auditor] }
  elena: { name: Elena Rossi, roles: [employee] }
  jonas: { name: Jonas Keller, roles: [employee] }
  nia: { name: Nia Okafor, roles: [employee] }
  ravi: { name: Ravi Menon, roles: [employee] }
setup:
  - { at: -40 days }
  - { create: settings, values: { signature_required: true } }
  - { create: company, as: design, values: { name: Harbour Design } }
  - { create: company, as: labs, values: { name: Harbour Labs } }
  - { by: maeve, create: location, as: store, values: { name: IT store } }
  - { by: maeve, create: location, as: dublin, values: { name: Dublin office, company: design } }
  - { by: maeve, create: location, as: boardroom, values: { name: Boardroom, company: design } }
  - { by: maeve, create: location, as: cork, values: { name: Cork workshop, company: labs } }
  - { update: maeve, values: { company: design, location: dublin } }
  - { update: tariq, values: { company: design, location: dublin } }
  - { update: astrid, values: { company: design, location: dublin } }
  - { update: elena, values: { company: design, location: dublin } }
  - { update: jonas, values: { company: design, location: dublin } }
  - { update: nia, values: { company: labs, location: cork } }
  - { update: ravi, values: { company: labs, location: cork } }

  # The catalogue
  - { by: maeve, create: status_label, as: ready, values: { name: Working, deployable: true } }
  - { by: maeve, create: status_label, as: worn, values: { name: Worn, deployable: true } }
  - { by: maeve, create: status_label, as: unprepared, values: { name: To be set up } }
  - { by: maeve, create: status_label, as: repair, values: { name: In repair } }
  - { by: maeve, create: status_label, as: recycled, values: { name: Recycled, archived: true } }
  - by: maeve
    create: category
    as: laptops
    values:
      name: Laptops
      needs_acceptance: true
      terms: I will keep this laptop encrypted and up to date, report its loss within a day, and return it when I leave.
  - by: maeve
    create: category
    as: phones
    values: { name: Phones, needs_acceptance: true, terms: I will keep a screen lock on this phone and report its loss within a day. }
  - { by: maeve, create: category, as: desk, values: { name: Desk equipment } }
  - { by: maeve, create: category, as: media, values: { name: Audio and video } }
  - { by: maeve, create: value_format, as: digits, values: { name: IMEI, pattern: "[0-9]{15}", example: "350000000000014" } }
  - { by: maeve, create: value_format, as: mac, values: { name: MAC address, pattern: "([0-9A-Fa-f]{2}:){5}[0-9A-Fa-f]{2}", example: "02:00:5E:10:00:01" } }
  - { by: maeve, create: value_format, as: whole, values: { name: Whole number, pattern: "[0-9]+", example: "16" } }
  - { by: maeve, create: model, as: air, values: { name: Lumen Air 13, category: laptops, lifetime_months: 48, write_off_months: 36, floor_value: 100 } }
  - { by: maeve, create: model, as: pro, values: { name: Lumen Pro 16, category: laptops, lifetime_months: 60, write_off_months: 36, floor_value: 200 } }
  - { by: maeve, create: model, as: phone, values: { name: Pebble 8 phone, category: phones, lifetime_months: 36, write_off_months: 24 } }
  - { by: maeve, create: model, as: monitor, values: { name: Vista 27 monitor, category: desk, lifetime_months: 84, write_off_months: 60 } }
  - { by: maeve, create: model, as: dock, values: { name: Quay USB-C dock, category: desk, lifetime_months: 60, write_off_months: 36 } }
  - { by: maeve, create: model, as: projector, values: { name: Beacon projector, category: media, lifetime_months: 72, write_off_months: 60 } }
  - { by: maeve, create: model, as: camera, values: { name: Iris R5 camera, category: media, lifetime_months: 72, write_off_months: 48, floor_value: 300 } }
  - { by: maeve, create: model, as: lens, values: { name: Iris 24–70 lens, category: media, write_off_months: 60, floor_value: 200 } }
  - { by: maeve, create: extra_field, as: imei, values: { model: phone, name: IMEI, format: digits, required: true, unique: true } }
  - { by: maeve, create: extra_field, as: puk, values: { model: phone, name: SIM unlock code, secret: true } }
  - { by: maeve, create: extra_field, as: memory, values: { model: pro, name: Memory in GB, format: whole, required: true } }
  - { by: maeve, create: extra_field, as: address, values: { model: pro, name: MAC address, format: mac, unique: true } }

  # Assets
  - by: maeve
    create: asset
    as: pro1
    values:
      { model: pro, serial: LP16-7K2041, status: ready, home: store, next_audit: +49 days, purchased_on: -14 months, cost: 2640, warranty_months: 36,
        details: [{ field: memory, value: "32" }, { field: address, value: "02:00:5E:41:7A:0C" }] }
  - by: maeve
    create: asset
    as: pro2
    values:
      { model: pro, serial: LP16-7K2088, status: ready, company: labs, home: cork, next_audit: +60 days, purchased_on: -8 months, cost: 2990, warranty_months: 36,
        details: [{ field: memory, value: "64" }, { field: address, value: "02:00:5E:41:9B:E3" }] }
  - { by: maeve, create: asset, as: air1, values: { model: air, serial: LA13-3F9910, status: ready, home: store, next_audit: +71 days, purchased_on: -20 months, cost: 1190, warranty_months: 24 } }
  - { by: maeve, create: asset, as: air2, values: { model: air, serial: LA13-3F9927, status: ready, home: store, next_audit: +82 days, purchased_on: -20 months, cost: 1190, warranty_months: 24 } }
  - { by: maeve, create: asset, as: air3, values: { model: air, serial: LA13-2C1473, status: worn, home: store, purchased_on: -44 months, cost: 1090, warranty_months: 24, next_audit: today +35 days } }
  - { by: maeve, create: asset, as: air4, values: { model: air, serial: LA13-4H0562, status: ready, company: labs, home: cork, next_audit: +93 days, purchased_on: -5 months, cost: 1240, warranty_months: 24 } }
  - { by: maeve, create: asset, as: air5, values: { model: air, serial: LA13-4H0579, status: ready, home: store, next_audit: +104 days, purchased_on: -5 months, cost: 1240, warranty_months: 24 } }
  - { by: maeve, create: asset, values: { model: air, serial: LA13-4H0601, status: ready, home: store, next_audit: +48 days, purchased_on: -3 months, cost: 1240, warranty_months: 24 } }
  - { by: maeve, create: asset, values: { model: air, serial: LA13-1A0038, status: recycled, next_audit: +59 days, purchased_on: -66 months, cost: 990, warranty_months: 12 } }
  - by: maeve
    create: asset
    as: phone1
    values:
      { model: phone, serial: P8-55102, status: ready, home: store, next_audit: +70 days, purchased_on: -10 months, cost: 649, warranty_months: 24,
        details: [{ field: imei, value: "350000000551020" }, { field: puk, value: "00417733" }] }
  - by: maeve
    create: asset
    values:
      { model: phone, serial: P8-55147, status: ready, home: store, next_audit: +81 days, purchased_on: -10 months, cost: 649, warranty_months: 24,
        details: [{ field: imei, value: "350000000551475" }] }
  - { by: maeve, create: asset, as: monitor1, values: { model: monitor, serial: V27-880214, status: ready, home: store, purchased_on: -30 months, cost: 380, warranty_months: 36, next_audit: today +20 days } }
  - { by: maeve, create: asset, values: { model: monitor, serial: V27-880251, status: ready, home: store, purchased_on: -30 months, cost: 380, warranty_months: 36, next_audit: today +50 days } }
  - { by: maeve, create: asset, as: monitor3, values: { model: monitor, serial: V27-902377, status: ready, company: labs, home: cork, purchased_on: -12 months, cost: 349, warranty_months: 36, next_audit: today +62 days } }
  - { by: maeve, create: asset, as: dock1, values: { model: dock, serial: Q-10442, status: ready, home: store, next_audit: +92 days, purchased_on: -14 months, cost: 189, warranty_months: 24 } }
  - { by: maeve, create: asset, values: { model: dock, serial: Q-10468, status: ready, home: store, next_audit: +103 days, purchased_on: -14 months, cost: 189, warranty_months: 24 } }
  - { by: maeve, create: asset, as: beamer, values: { model: projector, serial: BP-6021, status: worn, home: store, purchased_on: -50 months, cost: 1420, warranty_months: 24, retire_on: today +6 months, next_audit: today +15 days } }
  - { by: maeve, create: asset, as: camera1, values: { model: camera, serial: IR5-00931, status: ready, home: store, next_audit: +47 days, purchased_on: -18 months, cost: 2150, warranty_months: 24 } }
  - { by: maeve, create: asset, as: lens1, values: { model: lens, serial: IL-77410, status: ready, home: store, next_audit: +58 days, purchased_on: -18 months, cost: 1180, warranty_months: 24 } }

  # Licences and accessories
  - { by: maeve, create: licence, as: studio, values: { name: Drawing Studio, seat_count: 4, expires_on: today +9 months, product_key: DEMO-0000-1111-2222 } }
  - { by: maeve, create: licence, as: cad, values: { name: Solid CAD, company: labs, seat_count: 2, expires_on: today +3 months, product_key: DEMO-3333-4444-5555 } }
  - { list: seat, filter: licence == $studio && !taken, sort: number, as: studio1 }
  - { by: tariq, run: assign, record: studio1, input: { asset: pro1 } }
  - { list: seat, filter: licence == $studio && !taken, sort: number, as: studio2 }
  - { by: tariq, run: assign, record: studio2, input: { person: jonas } }
  - { list: seat, filter: licence == $cad && !taken, sort: number, as: cad1 }
  - { by: tariq, run: assign, record: cad1, input: { asset: pro2 } }
  - { list: seat, filter: licence == $cad && !taken, sort: number, as: cad2 }
  - { by: tariq, run: assign, record: cad2, input: { person: ravi } }
  - { by: maeve, create: accessory, as: mouse, values: { name: Wireless mouse, quantity: 12 } }
  - { by: maeve, create: accessory, as: headset, values: { name: Headset, quantity: 3 } }
  - { by: maeve, create: accessory, as: charger, values: { name: USB-C charger, quantity: 8 } }

  # Five weeks at the service desk
  - { at: -36 days }
  - { by: tariq, run: check_out, record: pro1, input: { person: elena, note: Replaces her old laptop. } }
  - { by: tariq, run: check_out, record: dock1, input: { parent: pro1 } }
  - { by: tariq, run: check_out, record: monitor1, input: { person: elena } }
  - { by: tariq, run: check_out, record: mouse, input: { person: elena } }
  - { by: tariq, run: check_out, record: pro2, input: { person: nia } }
  - { by: tariq, run: check_out, record: air1, input: { person: jonas } }
  - { by: tariq, run: check_out, record: beamer, input: { site: boardroom, note: On the ceiling mount. } }
  - { at: -35 days }
  - { list: acceptance, filter: asset == $pro1, as: answer1 }
  - { by: elena, run: accept, record: answer1, input: { signature: Elena Rossi } }
  - { list: acceptance, filter: asset == $pro2, as: answer2 }
  - { by: nia, run: accept, record: answer2, input: { signature: Nia Okafor } }
  - { list: acceptance, filter: asset == $air1, as: answer3 }
  - { by: jonas, run: accept, record: answer3, input: { signature: Jonas Keller } }
  - { at: -24 days }
  - { by: tariq, run: check_out, record: air3, input: { person: astrid } }
  - { list: acceptance, filter: asset == $air3, as: answer4 }
  - { by: astrid, run: decline, record: answer4, input: { reason: The battery lasts under an hour. } }
  - { by: tariq, run: check_out, record: air5, input: { person: astrid } }
  - { list: acceptance, filter: asset == $air5, as: answer5 }
  - { by: astrid, run: accept, record: answer5, input: { signature: Astrid Nyberg } }
  - { by: astrid, run: audit, record: beamer }
  - { by: tariq, run: check_out, record: headset, input: { person: jonas } }
  - { by: tariq, run: check_out, record: headset, input: { person: nia, quantity: 2 } }
  - { by: tariq, run: check_out, record: charger, input: { person: ravi, quantity: 2 } }
  - { at: -12 days }
  - { by: tariq, run: check_in, record: air1, input: { status: repair, note: Coffee in the keyboard. } }
  - { by: tariq, run: check_out, record: air2, input: { person: jonas, due_on: today +9 days, note: Until his own is repaired. } }
  - { list: acceptance, filter: asset == $air2, as: answer6 }
  - { by: jonas, run: accept, record: answer6, input: { signature: Jonas Keller } }
  - { by: tariq, run: check_out, record: lens1, input: { parent: camera1 } }
  - { by: tariq, run: check_out, record: camera1, input: { person: elena, due_on: today +10 days, note: For the catalogue shoot. } }
  - { by: tariq, run: check_out, record: monitor3, input: { site: cork } }
  - { list: loan, filter: accessory == $charger, as: chargers }
  - { by: tariq, run: check_in, record: chargers }
  - { at: -2 days }
  - { by: tariq, run: check_out, record: phone1, input: { person: elena, due_on: today +4 days, note: For the trade fair. } }
  - { by: tariq, run: check_out, record: air4, input: { person: ravi } }
  - { by: tariq, run: check_out, record: charger, input: { person: elena } }
  - { by: maeve, create: asset, values: { model: air, serial: LA13-5J1104, status: unprepared, home: store, next_audit: +69 days, purchased_on: today, cost: 1290, warranty_months: 24 } }
