setup:
  - { by: una, create: ticket, as: t, values: { subject: Cannot print } }
  - { by: amy, run: take, record: t }
scenarios:
  H9 A new status behaves as its category says:
    - { by: max, create: ticket_status, as: supplier, values: { name: With the supplier, category: open } }
    - { by: max, update: supplier, values: { category: paused } }
    - { by: amy, update: t, values: { status: supplier }, expect: { stage: paused, sla_status: paused } }
    - wait: 1 hour
    - { by: amy, update: t, values: { status: waiting } }
    - wait: 1 hour
    - { by: amy, update: t, values: { status: fresh }, expect: { hold_minutes: 120 } }

  H9 Agents do not define statuses, and one in use keeps its category:
    - { by: amy, create: ticket_status, values: { name: Later, category: paused }, error: FORBIDDEN }
    - { by: amy, update: t, values: { status: waiting } }
    - { by: max, update: waiting, values: { category: open }, error: STATUS_IN_USE }
    - { by: max, update: closed, values: { category: open }, error: STATUS_IN_USE }

  H9 There is one set of settings, and it names statuses of the right category:
    - { by: max, update: settings, values: { closed_status: waiting }, error: BAD_VALUE }
    - by: max
      create: settings
      values: { default_priority: normal, new_status: fresh, reopened_status: fresh, resolved_status: closed, closed_status: closed }
      error: ONE_SETTINGS

  H10 A customer's message reopens an answered ticket, and its agent is told:
    - { by: max, update: settings, values: { replied_status: waiting } }
    - { by: amy, run: reply, record: t, input: { message: Try again? }, expect: { status: waiting, sla_status: paused } }
    - { by: amy, run: resolve, record: t }
    - { notices: amy, count: 0 }
    - { by: una, run: write, record: t, input: { message: Still broken. }, expect: { status: reopened } }
    - { by: amy, read: t, expect: { resolved_at: null } }
    - { by: una, run: write, record: t, input: { message: It is urgent. } }
    - { notices: amy, expect: [{ message: "HD-0001 is open again: Cannot print" }] }

  H10 A ticket that no agent has answered goes back to new:
    - { by: amy, run: resolve, record: t }
    - { by: una, run: write, record: t, input: { message: Why? }, expect: { status: fresh } }

  H11 A ticket in the chosen status closes once its latest message is old enough:
    - { by: max, update: settings, values: { idle_status: waiting, idle_days: 3, replied_status: waiting } }
    - { by: una, create: ticket, as: other, values: { subject: In another status } }
    - { by: amy, run: reply, record: t, input: { message: Which printer? } }
    - at: 2026-03-04 09:00
    - { by: amy, run: reply, record: t, input: { message: Are you there? } }
    - at: 2026-03-07 12:00
    - { by: amy, read: t, expect: { status: waiting } }
    - at: 2026-03-08 12:00
    - { by: amy, read: t, expect: { status: closed, resolved_at: 2026-03-08 02:00 } }
    - { by: amy, read: other, expect: { status: fresh } }

  H11 With no status chosen, nothing closes:
    - { by: amy, update: t, values: { status: waiting } }
    - wait: 10 days
    - { by: amy, read: t, expect: { status: waiting } }

  H12 With mandatory feedback, a customer must rate an answered ticket:
    - { by: max, update: settings, values: { feedback_required: true } }
    - { by: amy, run: reply, record: t, input: { message: Try again? } }
    - { by: una, run: mark_solved, record: t, error: FEEDBACK_REQUIRED }
    - { by: una, update: t, values: { status: solved }, error: FORBIDDEN }
    - { by: una, run: mark_solved, record: t, input: { rating: 5 }, expect: { status: solved, rating: 5 } }

  H12 An unanswered ticket needs no rating, and nor does an agent:
    - { by: max, update: settings, values: { feedback_required: true } }
    - { by: una, run: mark_solved, record: t, expect: { status: solved } }
    - { by: una, create: ticket, as: other, values: { subject: Cannot scan } }
    - { by: amy, run: reply, record: other, input: { message: Fixed. } }
    - { by: amy, run: resolve, record: other, expect: { status: solved } }

  H12 With optional feedback, no rating is needed:
    - { by: amy, run: reply, record: t, input: { message: Try again? } }
    - { by: una, run: mark_solved, record: t, expect: { status: solved, rating: null } }

  H13 A customer cannot change a closed portal ticket, but an agent can:
    - { by: una, update: t, values: { subject: Cannot print in colour } }
    - { by: amy, update: t, values: { status: closed } }
    - { by: una, update: t, values: { subject: Cannot print at all }, error: FROZEN }
    - { by: una, run: write, record: t, input: { message: One more thing. }, error: FROZEN }
    - { by: amy, update: t, values: { subject: Toner }, expect: { subject: Toner } }

  H13 A rated ticket is frozen too:
    - { by: una, run: mark_solved, record: t, input: { rating: 2 } }
    - { by: una, update: t, values: { description: More }, error: FROZEN }
    - { by: una, run: mark_solved, record: t, input: { rating: 1 }, error: FROZEN }

  H13 A ticket that came by mail is not frozen:
    - { by: amy, create: ticket, as: mailed, values: { subject: By mail, contact: una_card, status: closed } }
    - { by: una, update: mailed, values: { description: More } }
    - { by: una, run: write, record: mailed, input: { message: Hello again. }, expect: { status: fresh } }

  H20 The history holds changes to status, priority, team, type, contact and service level:
    - by: max
      create: sla
      as: gold
      values:
        name: Gold
        targets: [{ priority: urgent, reply_minutes: 10, resolve_minutes: 60 }]
        working_hours: [{ weekday: 1, opens: "08:00", closes: "20:00" }]
    - { by: ben, update: t, values: { status: waiting, priority: urgent, team: support, kind: outage, contact: val_card } }
    - by: amy
      history: t
      expect:
        - { by: ben, action: keep_clocks }
        - { by: ben, action: choose_sla, changes: { sla: { old: standard, new: gold } } }
        - by: ben
          changes:
            status: { old: fresh, new: waiting }
            priority: { old: normal, new: urgent }
            team: { old: null, new: support }
            kind: { old: question, new: outage }
            contact: { old: una_card, new: val_card }
        - { by: amy, action: take }
        - { action: keep_clocks }
        - { action: choose_sla }
        - { action: fill_customer }
        - { action: fill_priority }
        - { by: una, action: create }
