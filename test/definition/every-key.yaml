# An app that uses every key of the format. Each name starts with zq, so that a test can tell where one shows.
format: 1
app:
  {
    name: Works,
    purpose: Keeps jobs.,
    timezone: Europe/Berlin,
    locale: en-GB,
    label: Our works,
    help: For the yard.,
  }
screens:
  zq_jobs:
    type: table
    label: Open jobs
    help: What is left.
    path: /open
    section: Work
    roles: [zq_clerk]
    entity: zq_job
    where: zq_status == 'zq_open'
    sort: [-zq_starts, zq_client.zq_name]
    columns: [zq_name, zq_client.zq_code]
    colors: [{ when: zq_ends < today, color: red, label: Late, cells: [zq_name] }]
  zq_board:
    type: board
    label: Board
    help: By status.
    path: /board
    section: Work
    roles: [zq_clerk]
    entity: zq_job
    where: zq_owner == me
    sort: zq_name
    by: zq_status
    card: [zq_price]
    colors: [{ when: zq_is_dear, color: '#336699', label: Dear }]
  zq_diary:
    type: calendar
    label: Diary
    help: By day.
    path: /diary
    section: Time
    roles: [zq_clerk]
    entity: zq_job
    where: zq_price > ZQ_LIMIT
    sort: zq_name
    from: zq_starts
    to: zq_ends
    by: zq_owner
    color: zq_status
    card: [zq_price]
  zq_rota:
    type: timeline
    label: Rota
    help: By person.
    path: /rota
    section: Time
    roles: [zq_clerk]
    entity: zq_job
    where: zq_price > ZQ_LIMIT
    sort: zq_name
    from: zq_starts
    to: zq_ends
    by: zq_owner
    color: zq_status
    card: [zq_price]
  zq_sums:
    type: pivot
    label: Sums
    help: By kind.
    path: /sums
    section: Other
    roles: [zq_clerk]
    entity: zq_job
    where: zq_price > 1
    rows: [zq_kind, zq_client.zq_name]
    columns: start_of(zq_starts, 'month')
    sum: zq_price
    chart: line
  zq_means: { type: pivot, entity: zq_job, rows: zq_kind, avg: zq_price }
  zq_firsts: { type: pivot, entity: zq_job, rows: zq_kind, min: zq_starts }
  zq_lasts: { type: pivot, entity: zq_job, columns: zq_kind, max: zq_ends }
  zq_ask:
    type: form
    label: Ask
    help: For anyone.
    path: /ask
    section: Other
    roles: [zq_clerk]
    entity: zq_client
    fields: [zq_name]
    thanks: Thank you.
  zq_page:
    type: record
    label: Page
    help: One client.
    entity: zq_client
    sections: { Main: [zq_name], More: { show_when: zq_name != null, fields: [zq_code, created_by.name] } }
  zq_home:
    type: dashboard
    label: Home
    help: Figures.
    path: /home
    section: Other
    roles: [zq_clerk]
    filters: { Period: [zq_job.zq_starts, zq_client.created_at], Kind: zq_job.zq_kind }
    tiles:
      - {
          label: Value,
          help: Gross.,
          entity: zq_job,
          where: zq_price > 0,
          sum: zq_price,
          group: zq_kind,
          chart: pie,
        }
      - { entity: zq_job, avg: zq_price }
      - { entity: zq_job, min: zq_starts }
      - { entity: zq_job, max: zq_ends }
      - { entity: zq_job, group: zq_status, series: zq_kind }
      - { screen: zq_board }
  zq_all: { type: table, entity: zq_client }
  zq_lanes: { type: board, entity: zq_client, by: zq_kind }
  zq_days: { type: calendar, entity: zq_client, from: zq_starts }
  zq_hours: { type: calendar, entity: zq_job, from: created_at, hours: 8-18 }
  zq_shifts: { type: timeline, entity: zq_job, from: created_at, by: created_by, hours: 07:45-24:00 }
entities:
  zq_client:
    label: Client
    plural: Clientele
    help: Who pays.
    was: zq_customer
    title: zq_code
    key: zq_code
    comments: [zq_clerk]
    history: zq_name != 'Secret'
    fields:
      zq_name: text
      zq_code:
        {
          type: text,
          unique: true,
          label: Code,
          help: Short.,
          min: 2,
          max: 8,
          pattern: '[A-Z]+',
          was: zq_short,
        }
      zq_kind: { type: choice, values: [zq_big, zq_small] }
      zq_starts: date
  zq_job:
    define: { zq_is_dear: zq_price > ZQ_LIMIT }
    fields:
      zq_name: { type: text, required: true }
      zq_code: { type: text, readonly: true }
      zq_number: { type: sequence, editable: true }
      zq_price: { type: decimal, scale: 3, shown_places: 2, currency: EUR, default: 5 }
      zq_weight: { type: decimal, unit: kg, fill: zq_price * 2 }
      zq_double: { type: decimal, formula: zq_price * 2 }
      zq_starts: { type: date, initial: today }
      zq_ends: { type: date, show_when: zq_starts != null }
      zq_serial: { type: text, unique: true }
      zq_checker: { type: ref, to: user }
      zq_writer: { type: ref, to: user }
      zq_kind:
        type: choice
        values: { zq_roof: { label: Roofing, help: On top., color: green }, zq_wall: Walls }
        map: { zq_roof: zq_wall }
      zq_tags: { type: choice, multiple: true, values: [zq_red, zq_blue] }
      zq_scan: { type: file, accept: [.pdf], max_size: 2 MB }
      zq_owner: { type: ref, to: user }
      zq_helpers: { type: ref, to: user, multiple: true, initial: me, inverse: zq_helped }
      zq_client:
        { type: ref, to: zq_client, where: it.zq_kind == 'zq_big', inverse: zq_orders, on_delete: clear }
      zq_within: { type: ref, to: zq_job, tree: true }
      zq_answers:
        type: ref
        to: zq_job
        conversation: { text: zq_name, author: zq_writer, at: zq_ends, reply: [zq_hold] }
      zq_status: { type: state, values: [zq_open, zq_held, zq_done] }
      zq_phase: { type: state, values: [zq_open, zq_held, zq_done] }
  zq_part:
    fields:
      zq_job: { type: ref, to: zq_job, owned: true, inverse: zq_parts, inverse_label: Pieces }
      zq_name: text
      zq_count: integer
workflows:
  zq_job:
    zq_finish:
      label: Finish
      help: Closes it.
      was: zq_close
      state: zq_status
      from: [zq_open, zq_held]
      to: zq_done
      when: zq_price > 0
      error: ZQ_FREE
      show_when: zq_owner == me
      inbox: false
      input:
        zq_note:
          {
            type: text,
            label: Note,
            help: Why.,
            required: true,
            min: 2,
            max: 80,
            pattern: '.+',
            default: Done,
          }
        zq_cost: { type: decimal, scale: 1, shown_places: 0, currency: EUR, initial: zq_price }
        zq_load: { type: decimal, unit: kg, show_when: input.zq_cost > 0 }
        zq_how: { type: choice, multiple: true, values: [zq_well, zq_badly] }
        zq_proof: { type: file, accept: image/*, max_size: 1 MB }
        zq_judge: { type: ref, to: user, where: it != me }
        zq_used:
          label: Used
          help: Of each part.
          rows: zq_parts
          required: true
          columns: { zq_spent: { type: integer, initial: zq_count } }
      do:
        - { label: Keep it, help: For later., if: zq_price > 1, set: { zq_code: input.zq_note } }
        - { create: zq_client, copy: zq_client, as: zq_made, values: { zq_name: zq_name } }
        - for: { zq_line: zq_parts }
          skip_refused: true
          do: [{ notify: zq_owner, message: 'Look at {zq_name}.' }]
        - { update: zq_client, values: { zq_name: "'Paid'" } }
        - { update: input.zq_used, values: { zq_count: it.zq_spent } }
        - { notify: zq_writer, message: Done., record: zq_client }
        - { delete: zq_parts }
        - { run: zq_hold, record: zq_client.zq_orders, input: { zq_why: "'Finished'" } }
        - { call: zq_tell }
    zq_hold: { when: zq_is_dear, message: Too cheap., input: { zq_why: text } }
    zq_rest: null
    zq_pass: { when: zq_price > 2, input: { zq_next: { type: ref, to: user } } }
    zq_stamp: { on: create, do: [{ set: { zq_code: zq_name } }, { create: zq_client }, { run: zq_rest }] }
    zq_sweep: { every: '0 3 * * *' }
rules:
  zq_job:
    - { always: 'zq_parts.sum(p, p.zq_count) <= zq_price', label: Enough, help: Parts cost money. }
    - no_overlap: { from: zq_starts, to: zq_ends, open_ended: true, per: zq_owner }
      warn: zq_price < 5
    - { check: zq_price >= 0, on: create, when: zq_kind == 'zq_roof', field: zq_price, error: ZQ_FREE }
    - { unique: [zq_name, zq_client], message: Taken. }
    - { lock: zq_status == 'zq_done', except: [zq_name] }
roles:
  zq_guest:
    grants: [{ entity: zq_client, can: [read], fields: [zq_name] }]
  zq_clerk:
    label: Clerk
    help: In the office.
    was: zq_typist
    includes: zq_guest
    grants:
      - {
          entity: zq_job,
          can: [read, zq_finish],
          where: zq_owner == me,
          except: [zq_price],
          label: Own,
          help: Theirs.,
        }
calls:
  figures:
    label: Figures
    help: For the wall.
    input: { zq_since: date }
    roles: [zq_clerk]
    returns: { jobs: db.zq_job.size() }
  zq_tell:
    label: Tell the books
    help: For the accounts.
    entity: zq_job
    post: { env: BOOKS }
    secret: { env: SECRET }
    body: { name: zq_name }
  zq_ping: { entity: zq_job, post: { env: PING } }
errors:
  ZQ_FREE: { message: '{zq_name} cannot be free.', label: Free, help: Nothing is. }
constants:
  ZQ_LIMIT: { value: 100, label: Limit, help: Dear from here. }
