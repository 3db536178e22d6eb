format: 1

# Has a warning on every kind of write, refs with `where`, notices, webhooks, a trigger and a timer.
app: { name: Lending, timezone: Europe/Berlin, locale: en-GB }

entities:
  depot:
    fields:
      name: { type: text, required: true }

  tool:
    fields:
      name: { type: text, required: true }
      depot: { type: ref, to: depot, required: true }
      powered: { type: boolean, required: true, default: false }

  loan:
    fields:
      purpose: { type: text, required: true }
      depot: { type: ref, to: depot }
      tool: { type: ref, to: tool, where: it.depot == depot }
      days: { type: integer, required: true, default: 1 }
      status: { type: state, values: [asked, lent, recalled] }
      lent_on: { type: date, readonly: true }
      remark: { type: text, readonly: true }

  extra:
    fields:
      loan: { type: ref, to: loan, owned: true, inverse: extras }
      powered: { type: boolean, required: true, default: false }
      tool: { type: ref, to: tool, required: true, where: it.depot == loan.depot && it.powered == powered }
      deposit: { type: decimal, currency: EUR, formula: loan.days * 2 }

rules:
  loan:
    - {
        check: days <= 14,
        on: [create, update],
        warn: true,
        field: days,
        message: '{days} days is a long loan.',
      }
    - { check: days <= 7, on: [lend], warn: true, message: Others will wait over a week. }
    - { check: status == 'asked', on: [delete], warn: true, message: The tool is still out. }
    - { check: days <= 14, on: [recall], message: Long loans are recalled in person. }
  user:
    - { check: active, on: [update], warn: true, message: '{name} may still hold tools.' }

workflows:
  loan:
    lend:
      from: asked
      to: lent
      input:
        instead: { type: ref, to: tool, where: it.depot == depot }
        first_day: { type: date, required: true, initial: "date('2030-01-02')" }
        remark: text
      do:
        - set: { tool: 'coalesce(input.instead, tool)', lent_on: input.first_day, remark: input.remark }
        - { notify: created_by, message: '{purpose} is ready to collect.' }
        - call: tell_the_desk
    welcome:
      on: [create]
      when: days > 1
      do: [{ set: { remark: "'Kept overnight'" } }]
    recall: { every: '0 3 1 1 *', from: lent, to: recalled }

calls:
  tell_the_desk: { entity: loan, post: { env: DESK_URL }, body: { purpose: purpose } }
  tell_the_insurer: { entity: loan, post: { env: INSURER_URL }, body: { days: days } }

roles:
  member:
    grants:
      - { entity: depot, can: [read] }
      - { entity: tool, can: [read] }
      - { entity: loan, can: [read, create, lend], where: created_by == me }
