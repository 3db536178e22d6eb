# Standard works 09:00 to 17:00 on weekdays. A normal ticket has 2 hours for a reply and 10 for a solution.
setup:
  - { by: una, create: ticket, as: t, values: { subject: Cannot print } }
scenarios:
  H4 Deadlines count working hours, by priority:
    - { by: amy, read: t, expect: { reply_by: 2026-03-02 11:00, resolve_by: 2026-03-03 11:00 } }
    - at: 2026-03-02 09:20
    - { by: amy, update: t, values: { priority: urgent }, expect: { reply_by: 2026-03-02 09:30, resolve_by: 2026-03-02 13:00 } }

  H4 Deadlines skip the weekend and a holiday:
    - at: 2026-03-06 16:00
    - { by: una, create: ticket, values: { subject: Friday }, expect: { reply_by: 2026-03-10 10:00, resolve_by: 2026-03-11 10:00 } }

  H4 Nobody moves a deadline by hand:
    - { by: max, update: t, values: { resolve_by: 2026-04-01 09:00 }, error: READ_ONLY }

  H5 Working time on hold adds up, and moves the resolution deadline alone:
    - at: 2026-03-02 10:00
    - { by: amy, update: t, values: { status: waiting } }
    - at: 2026-03-02 11:30
    - { by: amy, update: t, values: { status: fresh }, expect: { hold_minutes: 90, resolve_by: 2026-03-03 12:30 } }
    - at: 2026-03-02 16:00
    - { by: amy, update: t, values: { status: waiting } }
    - at: 2026-03-03 10:00
    - { by: una, run: write, record: t, input: { message: Here is the log. } }
    - { by: amy, read: t, expect: { hold_minutes: 210, resolve_by: 2026-03-03 14:30, reply_by: 2026-03-02 11:00 } }

  H6 An agent's first message is stamped, and no later one:
    - at: 2026-03-02 09:40
    - { by: amy, run: reply, record: t, input: { message: Which printer? }, expect: { first_reply_at: 2026-03-02 09:40 } }
    - { notices: una, expect: [{ message: "There is a reply to HD-0001: Cannot print" }] }
    - at: 2026-03-02 10:00
    - { by: amy, run: reply, record: t, input: { message: And which floor? } }
    - { by: amy, run: resolve, record: t, expect: { first_reply_at: 2026-03-02 09:40 } }

  H6 An automatic message, a comment and the customer's own message are no reply:
    - { by: max, update: settings, values: { acknowledgement: We have your request. } }
    - { by: wes, create: ticket, as: other, values: { subject: Cannot scan } }
    - { by: wes, list: message, expect: [{ body: We have your request., automatic: true, sender: null }] }
    - { by: amy, create: comment, values: { ticket: other, body: Looks like the driver. } }
    - { by: wes, run: write, record: other, input: { message: Anyone? } }
    - { by: amy, read: other, expect: { first_reply_at: null } }

  H6 Pausing or resolving counts as the first reply:
    - { by: amy, create: ticket, as: other, values: { subject: Cannot scan } }
    - at: 2026-03-02 09:15
    - { by: amy, update: t, values: { status: waiting }, expect: { first_reply_at: 2026-03-02 09:15 } }
    - { by: amy, run: resolve, record: other, expect: { first_reply_at: 2026-03-02 09:15 } }

  H7 Resolving stamps the working time less holds, closing keeps it, and reopening clears it:
    - at: 2026-03-02 10:00
    - { by: amy, update: t, values: { status: waiting } }
    - at: 2026-03-02 12:00
    - { by: amy, update: t, values: { status: fresh } }
    - at: 2026-03-03 10:00
    - { by: amy, run: resolve, record: t, expect: { resolved_at: 2026-03-03 10:00, resolution_minutes: 420 } }
    - at: 2026-03-03 11:00
    - { by: amy, update: t, values: { status: closed }, expect: { resolved_at: 2026-03-03 10:00, resolution_minutes: 420 } }
    - { by: amy, update: t, values: { status: reopened }, expect: { resolved_at: null, resolution_minutes: null } }

  H7 Resolving straight from a hold counts that hold, and cannot be done twice:
    - at: 2026-03-02 10:00
    - { by: amy, update: t, values: { status: waiting } }
    - at: 2026-03-04 10:00
    - { by: amy, run: resolve, record: t, expect: { resolution_minutes: 60, sla_status: fulfilled } }
    - { by: amy, run: resolve, record: t, error: ALREADY_RESOLVED }

  H8 A missed reply fails the ticket though nobody touches it:
    - at: 2026-03-02 11:00
    - { by: amy, read: t, expect: { sla_status: reply_due } }
    - at: 2026-03-02 11:01
    - { by: amy, list: ticket, filter: "sla_status == 'failed'", expect: [t] }
    - { by: amy, run: reply, record: t, input: { message: Sorry. }, expect: { sla_status: failed } }

  H8 A missed resolution fails it too:
    - { by: amy, run: reply, record: t, input: { message: On it. }, expect: { sla_status: resolution_due } }
    - at: 2026-03-03 11:01
    - { by: amy, read: t, expect: { sla_status: failed } }

  H8 A ticket does not fail while paused, nor after it is resolved in time:
    - { by: amy, update: t, values: { status: waiting } }
    - wait: 2 weeks
    - { by: amy, read: t, expect: { sla_status: paused } }
    - { by: amy, run: resolve, record: t }
    - wait: 2 weeks
    - { by: amy, read: t, expect: { sla_status: fulfilled } }
