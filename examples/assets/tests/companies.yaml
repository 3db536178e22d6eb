setup:
  - { create: company, as: north, values: { name: North } }
  - { create: company, as: south, values: { name: South } }
  - { update: tom, values: { company: north } }
  - { update: mia, values: { company: north } }
  - { update: ann, values: { company: north } }
  - { update: bob, values: { company: south } }
  - { update: lab, values: { company: south } }
  - { update: laptop, values: { company: north } }
  - { create: asset, as: printer, values: { model: hub, status: ready, company: south } }
  - { create: licence, values: { name: Draw, seat_count: 1, company: south } }
  - { create: accessory, values: { name: Mouse, quantity: 1, company: south } }
  - { by: ada, update: settings, values: { separate_companies: true } }
scenarios:
  S6 People see their own company's things, and those of no company:
    - { by: tom, list: asset, expect: [laptop, dock] }
    - { by: tom, list: location, expect: [store, office] }
    - { by: tom, list: licence, count: 0 }
    - { by: tom, list: seat, count: 0 }
    - { by: tom, list: accessory, count: 0 }
    - { by: tom, list: company, expect: [north, south] }
    - { by: tom, read: bob, error: NOT_FOUND }
    - { by: tom, run: check_out, record: printer, input: { person: ann }, error: NOT_FOUND }
    - { by: aud, list: asset, expect: [dock] }
    - { by: ada, list: asset, expect: [laptop, dock, printer] }

  S6 An asset manager adds assets to their own company only:
    - { by: mia, create: asset, values: { model: hub, status: ready }, expect: { company: north } }
    - { by: mia, create: asset, values: { model: hub, status: ready, company: south }, error: FORBIDDEN }
    - { by: mia, update: mia, values: { company: south }, error: FORBIDDEN }

  S6 Asset and holder share a company, or one of them has none:
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { by: ada, run: check_out, record: dock, input: { person: bob } }
    - { by: ada, run: check_out, record: printer, input: { site: office } }

  S6 A holder of another company is refused, even for an admin:
    - { by: ada, run: check_out, record: laptop, input: { person: bob }, error: COMPANY_MISMATCH, message: North }
    - { by: ada, run: check_out, record: laptop, input: { site: lab }, error: COMPANY_MISMATCH }
    - { by: ada, run: check_out, record: laptop, input: { parent: printer }, error: COMPANY_MISMATCH }

  S6 A later change of company cannot part an asset from its holder:
    - { by: ada, run: check_out, record: printer, input: { site: lab } }
    - { by: ada, update: printer, values: { company: north }, error: COMPANY_MISMATCH }
    - { by: ada, update: lab, values: { company: north }, error: HOLDS_OTHER_COMPANY }
    - { by: tom, run: check_out, record: laptop, input: { parent: dock } }
    - { by: ada, update: dock, values: { company: south }, error: HOLDS_OTHER_COMPANY }

  S6 With separation off, companies make no difference:
    - { by: ada, update: settings, values: { separate_companies: false } }
    - { by: tom, list: asset, expect: [laptop, dock, printer] }
    - { by: tom, run: check_out, record: laptop, input: { person: bob } }

  S15 A person cannot change company until its assets are back:
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { by: tom, run: check_out, record: dock, input: { person: ann } }
    - { by: ada, update: ann, values: { company: south }, error: HOLDS_OTHER_COMPANY, field: company }
    - { by: tom, run: check_in, record: laptop }
    - { by: ada, update: ann, values: { company: south }, expect: { company: south } }

  S15 With separation off, they can:
    - { by: ada, update: settings, values: { separate_companies: false } }
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { by: ada, update: ann, values: { company: south }, expect: { company: south } }
