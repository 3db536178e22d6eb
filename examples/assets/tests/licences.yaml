setup:
  - { by: mia, create: licence, as: draw, values: { name: Draw, seat_count: 3, product_key: K-123 } }
  - { by: tom, list: seat, filter: number == 1, as: first }
  - { by: tom, list: seat, filter: number == 3, as: third }
scenarios:
  S8 The seats on an asset go to the person who gets it:
    - { by: tom, run: assign, record: first, input: { asset: laptop }, expect: { person: null } }
    - { by: tom, run: assign, record: third, input: { asset: laptop } }
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { by: ann, list: seat, sort: number, expect: [first, third] }

  S8 They go to nobody when a location gets it:
    - { by: tom, run: assign, record: first, input: { asset: laptop } }
    - { by: tom, run: check_out, record: laptop, input: { site: lab } }
    - { by: tom, read: first, expect: { asset: laptop, person: null } }

  S9 Check-in takes the asset's seats from the person, and leaves them their own:
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { by: tom, run: assign, record: first, input: { asset: laptop }, expect: { person: ann } }
    - { by: tom, run: assign, record: third, input: { person: ann } }
    - { by: tom, run: check_in, record: laptop }
    - { by: tom, read: first, expect: { asset: laptop, person: null } }
    - { by: ann, list: seat, expect: [third] }

  S14 More seats bought means more seats:
    - { by: mia, update: draw, values: { seat_count: 5 }, expect: { seats_free: 5 } }
    - { by: tom, list: seat, sort: number, expect: [first, { number: 2 }, third, { number: 4 }, { name: "Draw #5" }] }

  S14 Fewer seats bought removes free ones only:
    - { by: tom, run: assign, record: third, input: { person: ann } }
    - { by: mia, update: draw, values: { seat_count: 2 }, expect: { seats_taken: 1, seats_free: 1 } }
    - { by: tom, list: seat, sort: number, expect: [first, third] }

  S14 It is refused when too few are free, and no seat is lost:
    - { by: tom, run: assign, record: first, input: { asset: laptop } }
    - { by: tom, run: assign, record: third, input: { person: ann } }
    - { by: mia, update: draw, values: { seat_count: 1 }, error: SEATS_IN_USE, message: "In use: 2" }
    - { by: tom, list: seat, count: 3 }

  S14 Not even an admin adds or removes a seat by hand:
    - { by: ada, create: seat, values: { licence: draw }, error: SEATS_IN_USE }
    - { by: ada, delete: first, error: SEATS_IN_USE }

  A seat has one holder at a time:
    - { by: tom, run: release, record: first, error: SEAT_FREE }
    - { by: tom, run: assign, record: first, error: ONE_SEAT_HOLDER }
    - { by: tom, run: assign, record: first, input: { person: ann, asset: laptop }, error: ONE_SEAT_HOLDER }
    - { by: tom, run: assign, record: first, input: { person: ann } }
    - { by: tom, run: assign, record: first, input: { person: bob }, error: SEAT_TAKEN }

  A licence is deleted with its seats, once they are free:
    - { by: tom, run: assign, record: first, input: { person: ann } }
    - { by: mia, delete: draw, error: LICENCE_IN_USE }
    - { by: tom, run: release, record: first, expect: { taken: false } }
    - { by: mia, delete: draw }
    - { by: tom, list: seat, count: 0 }
    - { by: mia, restore: draw }
    - { by: tom, list: seat, count: 3 }

  Deleting an asset frees its seats:
    - { by: tom, run: assign, record: first, input: { asset: laptop } }
    - { by: mia, delete: laptop }
    - { by: tom, read: draw, expect: { seats_free: 3 } }

  Only asset managers see a product key:
    - { by: tom, read: draw, hidden: [product_key] }
    - { by: mia, read: draw, expect: { product_key: K-123 } }
