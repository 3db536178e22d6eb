format: 1

app:
  name: Assets
  purpose: >
    Records who or what holds each piece of equipment, where it is and how it got there. Technicians check
    assets, accessories and licence seats out and in, and people confirm what they were handed.
  timezone: Europe/Dublin
  locale: en-IE

constants:
  REMIND_DAYS: { value: 3, help: How early reminders start until the settings say otherwise. }
  AUDIT_MONTHS: { value: 12, help: The usual time from one audit to the next. }

entities:
  settings:
    plural: Settings
    help: There is one such record. Without it every switch is off and book value falls by month.
    fields:
      name: { type: text, required: true, default: Settings }
      separate_companies: { type: boolean, default: false, help: People see only their own company's things and those of no company. }
      note_required: { type: boolean, default: false, label: Check-out needs a note }
      signature_required: { type: boolean, default: false, label: Accepting needs a signature }
      remind_days: { type: integer, required: true, min: 0, max: 90, initial: REMIND_DAYS, label: Days of notice, help: Reminders start this long before an asset is due back. }
      depreciation:
        type: choice
        required: true
        default: monthly
        values:
          monthly: { label: By month, color: blue }
          half_year: { label: Half-year convention, color: violet }

  company:
    fields:
      name: { type: text, required: true, unique: true }

  location:
    define:
      separated: db.settings.exists(s, s.separate_companies)
      in_reach: company == null || company == me.company || !separated
    fields:
      name: { type: text, required: true, unique: true }
      company: { type: ref, to: company }

  user:
    define:
      separated: db.settings.exists(s, s.separate_companies)
      in_reach: company == null || company == me.company || !separated
    fields:
      company: { type: ref, to: company }
      location: { type: ref, to: location, help: Assets checked out to this person are recorded there. }

  status_label:
    help: The condition of an asset, whoever holds it.
    define:
      allows_check_out: deployable && !archived
    fields:
      name: { type: text, required: true, unique: true }
      deployable: { type: boolean, default: false, help: Assets with this label may be checked out. }
      archived: { type: boolean, default: false, help: Assets with this label are out of use for good. }

  category:
    fields:
      name: { type: text, required: true, unique: true }
      needs_acceptance: { type: boolean, default: false, help: A person who is handed such an asset must accept or decline it. }
      terms: { type: longtext, help: What they agree to. }

  model:
    fields:
      name: { type: text, required: true, unique: true }
      category: { type: ref, to: category, required: true, inverse: models }
      lifetime_months: { type: integer, min: 1, max: 600, label: Lifetime in months }
      write_off_months: { type: integer, min: 1, max: 600, label: Written off over (months) }
      floor_value: { type: decimal, currency: EUR, min: 0, required: true, default: 0, help: Book value never falls below this. }

  extra_field:
    help: Something more to record about every asset of one model.
    fields:
      model: { type: ref, to: model, owned: true, inverse: extra_fields }
      name: { type: text, required: true }
      format: { type: ref, to: value_format }
      required: { type: boolean, default: false }
      unique: { type: boolean, default: false }
      secret: { type: boolean, default: false, help: Only asset managers see the value. }

  value_format:
    label: Format
    fields:
      name: { type: text, required: true, unique: true }
      pattern: { type: text, required: true, help: A regular expression for the whole value. }
      example: { type: text, required: true }

  asset:
    title: tag
    comments: [auditor]
    key: tag
    define:
      separated: db.settings.exists(s, s.separate_companies)
      in_reach: company == null || company == me.company || !separated
      holder_company: coalesce(person.company, site.company, parent.company)
      missing_fields: model.extra_fields.filter(f, f.required && !details.exists(d, d.field == f))
      needs_reminder: due_on <= today + days(coalesce(db.settings.max(s, s.remind_days), REMIND_DAYS))
      calendar_months: (year(today) - year(purchased_on)) * 12 + month(today) - month(purchased_on)
      whole_months: "calendar_months - (purchased_on + months(calendar_months) > today ? 1 : 0)"
      half_year_months: (year(today) - year(purchased_on)) * 12 + 6
      months_used: "db.settings.exists(s, s.depreciation == 'half_year') ? half_year_months : whole_months"
      to_write_off: greatest(cost - model.floor_value, 0)
    fields:
      tag: { type: sequence, pattern: "AST-{00000}", editable: true, help: Leave it empty for the next free number. }
      model: { type: ref, to: model, required: true, inverse: assets }
      serial: { type: text, label: Serial number }
      status: { type: ref, to: status_label, required: true }
      company: { type: ref, to: company, initial: me.company }
      home: { type: ref, to: location, label: Home location, help: Where it is kept while nobody has it. }
      location: { type: ref, to: location, readonly: true, initial: home, label: Current location, inverse: assets_here }
      custody:
        type: state
        values:
          available: { label: In store, color: green }
          checked_out: { color: blue }
      person: { type: ref, to: user, readonly: true, label: With person, inverse: assets, show_when: person != null }
      site: { type: ref, to: location, readonly: true, label: With location, inverse: assets_held, show_when: site != null }
      parent: { type: ref, to: asset, readonly: true, label: Attached to, inverse: attached_assets, show_when: parent != null }
      holder: { type: text, formula: "coalesce(person.name, site.name, parent.tag)" }
      checked_out_on: { type: date, readonly: true, show_when: custody == 'checked_out' }
      due_on: { type: date, readonly: true, label: Due back, show_when: custody == 'checked_out' }
      overdue: { type: boolean, formula: due_on < today }
      handover_note: { type: longtext, readonly: true, show_when: handover_note != null, help: From the last check-out or check-in. Earlier ones are in the history. }
      photo: { type: file, accept: [image/*], max_size: 10 MB }
      purchased_on: date
      cost: { type: decimal, currency: EUR, min: 0 }
      book_value:
        type: decimal
        currency: EUR
        show_when: cost != null
        formula: >
          purchased_on == null || model.write_off_months == null || purchased_on > today
          ? cost
          : cost - to_write_off * least(months_used, model.write_off_months) / model.write_off_months
      warranty_months: { type: integer, min: 0, max: 240, label: Warranty in months, show_when: purchased_on != null }
      warranty_ends: { type: date, formula: purchased_on + months(warranty_months), show_when: warranty_ends != null }
      retire_on: { type: date, help: Leave it empty to go by the model's lifetime. }
      end_of_life: { type: date, formula: "coalesce(retire_on, purchased_on + months(model.lifetime_months))" }
      audited_on: { type: date, readonly: true, label: Last audit }
      next_audit: { type: date, initial: today + months(AUDIT_MONTHS) }

  detail:
    help: An asset's value for one of its model's extra fields.
    title: value
    fields:
      asset: { type: ref, to: asset, owned: true, inverse: details }
      field: { type: ref, to: extra_field, required: true, where: it.model == asset.model }
      value: { type: text, required: true }

  acceptance:
    title: item
    fields:
      item: { type: text, required: true, readonly: true, initial: "asset.model.name + ' ' + asset.tag" }
      asset: { type: ref, to: asset, required: true, inverse: acceptances, on_delete: cascade }
      person: { type: ref, to: user, required: true, inverse: acceptances }
      outcome:
        type: state
        values:
          pending: { color: yellow }
          accepted: { color: green }
          declined: { color: red }
      terms: { type: longtext, readonly: true, initial: asset.model.category.terms, help: The terms as they stood at check-out. }
      signature: { type: text, readonly: true, show_when: outcome == 'accepted' }
      answered_at: { type: datetime, readonly: true }
      reason: { type: longtext, readonly: true, label: Reason for declining, show_when: outcome == 'declined' }

  licence:
    define:
      separated: db.settings.exists(s, s.separate_companies)
      in_reach: company == null || company == me.company || !separated
    fields:
      name: { type: text, required: true }
      company: { type: ref, to: company, initial: me.company }
      seat_count: { type: integer, required: true, min: 1, max: 1000, label: Seats bought }
      seats_taken: { type: integer, formula: "seats.filter(s, s.taken).size()" }
      seats_free: { type: integer, formula: seat_count - seats_taken }
      expires_on: date
      product_key: text

  seat:
    title: name
    fields:
      name: { type: text, formula: "licence.name + ' #' + string(number)" }
      licence: { type: ref, to: licence, required: true, inverse: seats, on_delete: cascade }
      number: { type: integer, readonly: true }
      person: { type: ref, to: user, readonly: true, inverse: seats }
      asset: { type: ref, to: asset, readonly: true, label: Installed on, inverse: seats, on_delete: clear }
      taken: { type: boolean, formula: person != null || asset != null }

  accessory:
    help: Small things that are counted, not tagged.
    define:
      separated: db.settings.exists(s, s.separate_companies)
      in_reach: company == null || company == me.company || !separated
    fields:
      name: { type: text, required: true }
      company: { type: ref, to: company, initial: me.company }
      quantity: { type: integer, required: true, min: 0, label: Owned }
      lent: { type: integer, formula: "loans.filter(l, l.status == 'out').sum(l, l.quantity)" }
      remaining: { type: integer, formula: quantity - lent }

  loan:
    title: name
    fields:
      name: { type: text, formula: "string(quantity) + ' × ' + accessory.name" }
      accessory: { type: ref, to: accessory, required: true, inverse: loans }
      person: { type: ref, to: user, required: true, inverse: loans }
      quantity: { type: integer, required: true, min: 1 }
      status:
        type: state
        values:
          out: { color: blue }
          returned: { color: gray }

workflows:
  asset:
    check_out:
      help: Hand it to one person, one location or one other asset.
      inbox: false
      from: available
      to: checked_out
      when: status.allows_check_out
      error: NOT_DEPLOYABLE
      input:
        person: { type: ref, to: user, label: To a person, where: it.active }
        site: { type: ref, to: location, label: Or to a location, show_when: input.person == null }
        parent: { type: ref, to: asset, label: Or to another asset, show_when: input.person == null && input.site == null }
        checked_out_on: { type: date, required: true, initial: today }
        due_on: { type: date, label: Due back }
        status: { type: ref, to: status_label, label: New status, where: it.allows_check_out }
        note: longtext
      do:
        - set:
            person: input.person
            site: input.site
            parent: input.parent
            location: coalesce(input.person.location, input.site, input.parent.location, location)
            checked_out_on: input.checked_out_on
            due_on: input.due_on
            status: coalesce(input.status, status)
            handover_note: input.note
        - if: input.site != null
          update: descendants(self, 'parent')
          values: { location: input.site }
        - if: input.person != null
          update: seats
          values: { person: input.person }
        - if: input.person != null && model.category.needs_acceptance
          do:
            - create: acceptance
              values: { asset: self, person: input.person }
              as: request
            - notify: input.person
              record: request
              message: "Please accept or decline {model.name} {tag}, which was checked out to you."
    check_in:
      from: checked_out
      to: available
      input:
        location: { type: ref, to: location, help: Leave it empty for its home location. }
        status: { type: ref, to: status_label, label: New status }
        note: longtext
      do:
        - set:
            person: null
            site: null
            parent: null
            location: coalesce(input.location, home)
            checked_out_on: null
            due_on: null
            status: coalesce(input.status, status)
            handover_note: input.note
        - update: seats
          values: { person: null }
        - delete: acceptances.filter(a, a.outcome == 'pending')
    audit:
      help: Confirm that you have seen it.
      show_when: "!status.archived"
      input:
        location: { type: ref, to: location, label: Seen at, help: Leave it empty if it is where it should be. }
        next_audit: { type: date, required: true, initial: today + months(AUDIT_MONTHS) }
      do:
        - set:
            audited_on: today
            next_audit: input.next_audit
            location: coalesce(input.location, location)
    move_home:
      on: [update]
      from: available
      when: home != old.home
      do:
        - set: { location: home }
    remind_holder:
      every: "0 8 * * *"
      from: checked_out
      when: person != null && needs_reminder
      do:
        - notify: person
          message: "{model.name} {tag} {overdue ? 'was' : 'is'} due back on {due_on}."

  location:
    audit:
      label: Audit everything here
      help: Leave ticked what you have seen.
      input:
        seen:
          rows: assets_here.sort_by(a, a.tag)
          required: true
          columns:
            audit_again: { type: date, required: true, label: Next audit, initial: today + months(AUDIT_MONTHS) }
      do:
        - for: { item: input.seen }
          run: audit
          record: item
          input: { next_audit: item.audit_again }

  user:
    send_digest:
      every: "0 8 * * *"
      when: active && 'admin' in roles && db.asset.exists(a, a.needs_reminder)
      do:
        - notify: self
          message: >-
            Due back or overdue ({db.asset.filter(a, a.needs_reminder).size()}):
            {db.asset.filter(a, a.needs_reminder).sort_by(a, a.due_on).take(50).map(a, a.tag + ' (' + a.holder + ')').join(', ')}.

  acceptance:
    accept:
      from: pending
      to: accepted
      input:
        signature: { type: text, help: Type your full name. }
      do:
        - set: { signature: input.signature, answered_at: now }
    decline:
      from: pending
      to: declined
      input:
        reason: longtext
      do:
        - set: { reason: input.reason, answered_at: now }
        - run: check_in
          record: asset
          input: { note: "'Declined by ' + person.name" }
        - notify: created_by
          message: "{person.name} declined {item}."

  licence:
    match_seats:
      on: [create, update]
      when: seats.size() != seat_count
      do:
        - for: { n: "range(1, seat_count - seats.size())" }
          create: seat
          values:
            licence: self
            number: coalesce(seats.max(s, s.number), 0) + 1
        - if: seats.size() > seat_count
          delete: seats.filter(s, !s.taken).sort_by(s, -s.number).take(seats.size() - seat_count)

  seat:
    assign:
      help: Give it to a person, or install it on an asset so that it goes to whoever has that.
      when: "!taken"
      error: SEAT_TAKEN
      input:
        person: { type: ref, to: user, label: To a person, where: it.active }
        asset: { type: ref, to: asset, label: Or on an asset }
      do:
        - set:
            person: coalesce(input.person, input.asset.person)
            asset: input.asset
    release:
      when: taken
      error: SEAT_FREE
      do:
        - set: { person: null, asset: null }

  accessory:
    check_out:
      when: input.quantity <= remaining
      error: TOO_FEW_LEFT
      input:
        person: { type: ref, to: user, required: true, where: it.active }
        quantity: { type: integer, required: true, min: 1, default: 1 }
      do:
        - create: loan
          values: { accessory: self, person: input.person, quantity: input.quantity }

  loan:
    check_in: { from: out, to: returned, inbox: false }

rules:
  settings:
    - check: others.size() == 0
      error: ONE_SETTINGS

  user:
    - check: assets.all(a, a.company == null || a.company == company)
      on: [update]
      when: separated && company != null && company != old.company
      field: company
      error: HOLDS_OTHER_COMPANY

  location:
    - check: assets_held.all(a, a.company == null || a.company == company)
      on: [update]
      when: separated && company != null && company != old.company
      field: company
      error: HOLDS_OTHER_COMPANY

  value_format:
    - check: example.matches(pattern)
      field: example
      error: BAD_EXAMPLE

  asset:
    - unique: [tag]
      error: DUPLICATE_TAG
    - check: "(person != null ? 1 : 0) + (site != null ? 1 : 0) + (parent != null ? 1 : 0) == 1"
      on: [check_out]
      error: ONE_HOLDER
    - check: "!(self in ancestors(self, 'parent'))"
      on: [check_out]
      field: parent
      error: HOLDS_ITSELF
    - check: due_on == null || due_on >= checked_out_on
      on: [check_out]
      field: due_on
      error: DUE_TOO_EARLY
    - check: input.note != null
      on: [check_out]
      when: db.settings.exists(s, s.note_required)
      field: handover_note
      error: NOTE_REQUIRED
    - check: holder_company == null || holder_company == company
      when: separated && company != null && (custody != old.custody || company != old.company)
      error: COMPANY_MISMATCH
    - check: attached_assets.all(a, a.company == null || a.company == company)
      on: [update]
      when: separated && company != null && company != old.company
      field: company
      error: HOLDS_OTHER_COMPANY
    - check: custody == 'available'
      on: [delete]
      error: STILL_OUT
    - check: missing_fields.size() == 0
      on: [create, update]
      error: DETAIL_MISSING
    - check: details.all(d, d.field.model == model)
      on: [update]
      when: model != old.model
      field: model
      error: DETAILS_OF_OLD_MODEL

  detail:
    - unique: [asset, field]
      error: DETAIL_TWICE
    - unique: [field, value]
      when: field.unique
      error: DETAIL_TAKEN
    - check: value.matches(field.format.pattern)
      when: field.format != null
      field: value
      error: DETAIL_FORMAT

  acceptance:
    - check: person == me
      on: [accept, decline]
      error: WRONG_PERSON
    - check: signature != null
      on: [accept]
      when: db.settings.exists(s, s.signature_required)
      field: signature
      error: SIGNATURE_REQUIRED
    - lock: outcome != 'pending'
      error: ALREADY_ANSWERED

  licence:
    - always: seats.size() == seat_count
      field: seat_count
      error: SEATS_IN_USE
    - check: seats_taken == 0
      on: [delete]
      error: LICENCE_IN_USE

  seat:
    - check: (input.person == null) != (input.asset == null)
      on: [assign]
      error: ONE_SEAT_HOLDER

  accessory:
    - always: remaining >= 0
      field: quantity
      error: MORE_LENT_THAN_OWNED

roles:
  employee:
    help: Sees what they hold, and accepts or declines it.
    grants:
      - { entity: company, can: [read] }
      - { entity: category, can: [read] }
      - { entity: status_label, can: [read] }
      - { entity: model, can: [read], fields: [name, category] }
      - { entity: location, can: [read], where: in_reach }
      - { entity: user, can: [read], where: in_reach, fields: [name, email, company, location] }
      - entity: asset
        can: [read]
        where: person == me
        fields: [tag, model, serial, photo, status, location, custody, person, holder, checked_out_on, due_on, overdue]
      - { entity: acceptance, can: [read, accept, decline], where: person == me }
      - { entity: seat, can: [read], where: person == me }
      - { entity: loan, can: [read], where: person == me }
  auditor:
    help: Sees all assets, and confirms where they are.
    includes: [employee]
    grants:
      - { entity: model, can: [read] }
      - { entity: value_format, can: [read] }
      - { entity: asset, can: [read, audit], where: in_reach }
      - { entity: location, can: [audit], where: in_reach }
      - { entity: detail, can: [read], where: asset.in_reach && !field.secret }
  technician:
    help: Checks things out and in.
    includes: [auditor]
    grants:
      - { entity: settings, can: [read] }
      - { entity: asset, can: [check_out, check_in], where: in_reach }
      - { entity: acceptance, can: [read], where: asset.in_reach }
      - { entity: licence, can: [read], where: in_reach, except: [product_key] }
      - { entity: seat, can: [read, assign, release], where: licence.in_reach }
      - { entity: accessory, can: [read, check_out], where: in_reach }
      - { entity: loan, can: [read, check_in], where: accessory.in_reach }
  asset_manager:
    help: Buys, edits and retires things, keeps the catalogue, and sees secrets.
    includes: [technician]
    grants:
      - { entity: asset, can: [create, update, delete], where: in_reach }
      - { entity: detail, can: [read, create, update, delete], where: asset.in_reach }
      - { entity: licence, can: [read, create, update, delete], where: in_reach }
      - { entity: accessory, can: [create, update, delete], where: in_reach }
      - { entity: location, can: [create, update, delete], where: in_reach }
      - { entity: user, can: [update], where: in_reach, fields: [location] }
      - { entity: model, can: [create, update, delete] }
      - { entity: category, can: [create, update, delete] }
      - { entity: status_label, can: [create, update, delete] }
      - { entity: value_format, can: [create, update, delete] }

screens:
  assets:
    type: table
    entity: asset
    where: "!status.archived"
    columns: [tag, model, custody, holder, location, status, due_on, book_value]
    sort: [tag]
    colors:
      - { when: overdue, color: red, label: Overdue }
      - { when: "!status.deployable", color: yellow, label: Not ready to hand out, cells: [status] }
    roles: [auditor]
  overview:
    type: dashboard
    roles: [auditor]
    filters: { Purchased: asset.purchased_on, Location: asset.location, Category: asset.model.category }
    tiles:
      - { label: Checked out, entity: asset, where: custody == 'checked_out' }
      - { label: Ready to hand out, entity: asset, where: custody == 'available' && status.deployable && !status.archived }
      - { label: Overdue, entity: asset, where: overdue }
      - { label: Book value, entity: asset, sum: book_value, where: "!status.archived" }
      - { label: Assets by category, entity: asset, where: "!status.archived", group: model.category, chart: pie }
      - { label: Book value by location, entity: asset, sum: book_value, where: "!status.archived", group: location, series: model.category }
      - { label: Purchases by quarter, entity: asset, sum: cost, where: purchased_on != null, group: "start_of(purchased_on, 'quarter')", chart: line }
      - { label: Reaching end of life, entity: asset, where: "!status.archived && end_of_life != null", group: "start_of(end_of_life, 'year')" }
      - { screen: due_back }
  handovers:
    type: board
    section: Lending
    entity: asset
    where: "!status.archived"
    by: custody
    card: [model, holder, status, due_on]
    sort: [tag]
    colors: [{ when: overdue, color: red, label: Overdue }]
    roles: [technician]
  condition:
    type: board
    section: Register
    entity: asset
    by: status
    card: [model, custody, holder]
    sort: [tag]
    roles: [asset_manager]
  audit_plan:
    type: calendar
    section: Register
    entity: asset
    where: "!status.archived"
    from: next_audit
    color: location
    card: [tag, model]
    roles: [auditor]
  due_back:
    type: table
    section: Lending
    entity: asset
    where: due_on != null
    columns: [tag, model, holder, checked_out_on, due_on, overdue]
    sort: [due_on]
    colors:
      - { when: overdue, color: red, label: Overdue }
      - { when: needs_reminder, color: yellow, label: Due soon }
    roles: [technician]
  due_for_audit:
    type: table
    section: Register
    entity: asset
    where: next_audit <= today + days(30) && !status.archived
    columns: [tag, model, holder, location, audited_on, next_audit]
    sort: [next_audit]
    roles: [auditor]
  register:
    type: table
    section: Register
    label: Value and age
    entity: asset
    columns: [tag, model, status, purchased_on, cost, book_value, warranty_ends, end_of_life]
    sort: [end_of_life]
    roles: [auditor]
  valuation:
    type: pivot
    section: Register
    entity: asset
    where: "!status.archived"
    rows: [model.category, model]
    columns: location
    sum: book_value
    roles: [auditor]
  acceptances:
    type: table
    section: Lending
    entity: acceptance
    columns: [item, person, outcome, created_at, answered_at]
    sort: [-created_at]
    roles: [technician]
  licences:
    type: table
    section: Lending
    entity: licence
    columns: [name, company, seat_count, seats_taken, seats_free, expires_on]
    sort: [name]
    colors:
      - { when: seats_free == 0, color: orange, label: No seat left, cells: [seats_free] }
      - { when: expires_on <= today + days(60), color: red, label: Expires within 60 days, cells: [expires_on] }
    roles: [technician]
  accessories:
    type: table
    section: Lending
    entity: accessory
    columns: [name, company, quantity, lent, remaining]
    sort: [name]
    roles: [technician]
  my_equipment:
    type: table
    section: Mine
    entity: asset
    where: person == me
    columns: [tag, model, serial, checked_out_on, due_on]
  to_accept:
    type: table
    section: Mine
    entity: acceptance
    where: person == me && outcome == 'pending'
    columns: [item, outcome, created_at]
  my_accessories:
    type: table
    section: Mine
    entity: loan
    where: person == me && status == 'out'
    columns: [name, created_at]
  my_software:
    type: table
    section: Mine
    entity: seat
    where: person == me
    columns: [name, asset]
  goods_in:
    type: form
    section: Register
    label: Register a delivery
    entity: asset
    help: One asset at a time. It gets the next free tag.
    fields: [model, serial, status, home, purchased_on, cost, warranty_months, photo, details]
    thanks: The asset is in the register.
    roles: [asset_manager]
  models: { type: table, section: Set-up, entity: model, sort: [name], roles: [asset_manager] }
  categories: { type: table, section: Set-up, entity: category, sort: [name], roles: [asset_manager] }
  status_labels: { type: table, section: Set-up, entity: status_label, roles: [asset_manager] }
  formats: { type: table, section: Set-up, entity: value_format, sort: [name], roles: [asset_manager] }
  locations: { type: table, section: Set-up, entity: location, sort: [name], roles: [asset_manager] }
  companies: { type: table, section: Set-up, entity: company, sort: [name], roles: [admin] }
  app_settings: { type: table, section: Set-up, label: Settings, entity: settings, roles: [admin] }
  asset_page:
    type: record
    entity: asset
    sections:
      Asset: [tag, model, model.category, serial, status, company, home, photo]
      Custody: [person, site, parent, location, checked_out_on, due_on, handover_note]
      Details: { show_when: model.extra_fields.size() > 0 || details.size() > 0, fields: [details] }
      Value and age: [purchased_on, cost, book_value, warranty_months, warranty_ends, retire_on, end_of_life]
      Audit: { show_when: "!status.archived", fields: [audited_on, next_audit] }
      Attached assets: { show_when: attached_assets.size() > 0, fields: [attached_assets] }
      Licence seats: { show_when: seats.size() > 0, fields: [seats] }
      Acceptances: { show_when: acceptances.size() > 0, fields: [acceptances] }
  acceptance_page:
    type: record
    entity: acceptance
    sections:
      Handover: [asset, asset.serial, person, terms]
      Answer: { show_when: outcome != 'pending', fields: [answered_at, signature, reason] }
  licence_page:
    type: record
    entity: licence
    sections:
      Licence: [name, company, expires_on, product_key, seat_count, seats_taken, seats_free]
      Seats: [seats]

errors:
  ONE_SETTINGS: There are settings already. Change those.
  DUPLICATE_TAG: "Another asset has the tag {tag}."
  NOT_DEPLOYABLE: "An asset marked “{status.name}” cannot be checked out."
  ONE_HOLDER: Choose one person, one location or one other asset.
  HOLDS_ITSELF: An asset cannot be attached to itself, or to something that is attached to it.
  DUE_TOO_EARLY: It cannot be due back before it is checked out.
  NOTE_REQUIRED: Add a note that says why it is checked out.
  COMPANY_MISMATCH: "{tag} belongs to {company.name}, and so must whoever or whatever holds it."
  HOLDS_OTHER_COMPANY: Check in the assets of other companies first.
  STILL_OUT: "Check in {tag} before you delete it."
  DETAIL_MISSING: "{tag} needs these details: {missing_fields.map(f, f.name).join(', ')}."
  DETAILS_OF_OLD_MODEL: Remove the details that belong to the old model.
  DETAIL_TWICE: "{field.name} is given twice."
  DETAIL_TAKEN: "{it.asset.tag} has the same {field.name}."
  DETAIL_FORMAT: "{field.name} must look like {field.format.example}."
  BAD_EXAMPLE: The example does not fit the pattern.
  WRONG_PERSON: "Only {person.name} can answer this."
  SIGNATURE_REQUIRED: Sign with your full name to accept.
  ALREADY_ANSWERED: This has been answered, and stays as it is.
  SEATS_IN_USE: "Seats follow the number bought, and only free ones can go. In use: {seats_taken}."
  LICENCE_IN_USE: Release its seats before you delete this licence.
  SEAT_TAKEN: This seat is taken. Release it first.
  SEAT_FREE: Nobody has this seat.
  ONE_SEAT_HOLDER: Choose either a person or an asset.
  TOO_FEW_LEFT: "There are not enough: {remaining} left."
  MORE_LENT_THAN_OWNED: "{lent} would be on loan, but only {quantity} owned."
