format: 1

app:
  name: Helpdesk
  purpose: >
    Customers ask for help, and each request goes to an agent of the right team. Service levels promise
    a first reply and a solution within so many working minutes, and the helpdesk keeps the clocks.
  timezone: Europe/London
  locale: en-GB

entities:
  user:
    comments: false
    define:
      is_agent: "'agent' in roles || 'agent_manager' in roles"

  ticket:
    title: subject
    comments: false # It has its own, which a merge can copy.
    key: number
    define:
      setup: db.settings.first()
      by_customer: has_role('customer') && !has_role('agent')
      # H14
      is_mine: >
        raised_by == me || contact.login == me
        || customer.people.exists(p, p.is_manager && p.contact.login == me)
      is_my_work: >
        !setup.restrict_by_team || team == null || raised_by == me
        || team.members.exists(m, m.agent == me) || assignees.exists(a, a.agent == me)
      is_frozen: channel == 'portal' && (status == setup.closed_status || rating != null)
      is_answered: messages.exists(m, m.is_agents_reply)
      end_of_merges: coalesce(ancestors(self, 'merged_into').last(), self)
      target: sla.targets.filter(t, t.priority == priority).first()
      days_off: sla.holiday_list.holidays.map(h, h.falls_on)
      at_work: team.members.filter(m, m.agent.active && !m.away)
    fields:
      number: { type: sequence, pattern: "HD-{0000}" } # H1
      subject: { type: text, required: true, max: 140 }
      description: { type: longtext, help: "What happened, and what did you expect?" }
      raised_by: { type: ref, to: user, readonly: true, initial: me }
      channel:
        type: choice
        required: true
        initial: "by_customer ? 'portal' : 'email'"
        values:
          portal: { color: blue }
          email: { color: violet }
          phone: { color: teal }
          website: { color: orange }
      contact:
        type: ref
        to: contact
        inverse: tickets
        initial: "by_customer ? db.contact.filter(c, c.login == me).first() : null"
      customer: { type: ref, to: customer, inverse: tickets }
      kind: { type: ref, to: ticket_type, label: Type, initial: setup.default_type }
      priority: { type: ref, to: priority, help: Leave it empty for the usual priority of this type. }
      team: { type: ref, to: team, inverse: tickets }
      assigned_to: { type: text, formula: "assignees.map(a, a.agent.name).join(', ')" }
      status: { type: ref, to: ticket_status, required: true, initial: setup.new_status, inverse: tickets }
      stage: # H9: everything below asks for the stage, never for a status by its name
        type: choice
        formula: status.category
        values: &stages
          open: { color: blue, help: The clock runs. }
          paused: { color: yellow, help: The clock stands still. }
          resolved: { color: green, help: The clock has stopped. }
      sla: { type: ref, to: sla, label: Service level, readonly: true }
      sla_status: # H8
        type: choice
        label: SLA
        formula: >
          coalesce(first_reply_at, now) > reply_by || coalesce(resolved_at, paused_since, now) > resolve_by ? 'failed'
          : stage == 'resolved' ? 'fulfilled'
          : stage == 'paused' ? 'paused'
          : first_reply_at == null ? 'reply_due'
          : 'resolution_due'
        values:
          reply_due: { color: orange }
          resolution_due: { color: blue }
          paused: { color: gray }
          fulfilled: { color: green }
          failed: { color: red }
      reply_by: { type: datetime, readonly: true }
      resolve_by: { type: datetime, readonly: true }
      first_reply_at: { type: datetime, label: First reply, readonly: true }
      paused_since: { type: datetime, readonly: true }
      hold_minutes: { type: integer, label: Working minutes on hold, readonly: true, default: 0 }
      resolved_at: { type: datetime, label: Resolved, readonly: true }
      resolution_minutes: { type: integer, label: Working minutes to resolve, readonly: true }
      last_message_at: { type: datetime, label: Latest message, formula: "messages.max(m, m.sent_at)" }
      rating: { type: integer, min: 1, max: 5, readonly: true }
      feedback: { type: longtext, readonly: true }
      merged_into: { type: ref, to: ticket, readonly: true, inverse: merged_tickets, show_when: merged_into != null }

  assignment:
    fields:
      ticket: { type: ref, to: ticket, owned: true, inverse: assignees }
      agent: { type: ref, to: user, required: true, inverse: assignments, where: it.is_agent && it.active }

  message:
    title: body
    comments: false
    define:
      is_agents_reply: direction == 'outgoing' && !automatic && copied_from == null
    fields:
      body: { type: longtext, label: Message, required: true }
      direction:
        type: choice
        required: true
        values:
          incoming: { label: From the customer, color: orange }
          outgoing: { label: To the customer, color: blue }
      sender: { type: ref, to: user, readonly: true, initial: "automatic ? null : me" }
      sent_at: { type: datetime, label: Sent, readonly: true, initial: now }
      automatic: { type: boolean, default: false }
      ticket:
        type: ref
        to: ticket
        required: true
        inverse: messages
        on_delete: cascade
        conversation: { text: body, author: sender, at: sent_at, reply: [reply, write] }
      copied_from: { type: ref, to: ticket, readonly: true }

  comment:
    title: body
    comments: false
    help: A note between agents. Customers never see it.
    fields:
      body: { type: longtext, label: Comment, required: true }
      author: { type: ref, to: user, readonly: true, initial: me }
      written_at: { type: datetime, label: Written, readonly: true, initial: now }
      ticket:
        type: ref
        to: ticket
        required: true
        inverse: comments
        on_delete: cascade
        conversation: { text: body, author: author, at: written_at }

  attachment:
    comments: false
    fields:
      name: { type: text, required: true }
      file: { type: file, max_size: 25 MB }
      link: { type: url, help: For a file that is kept elsewhere. }
      ticket: { type: ref, to: ticket, required: true, inverse: attachments, on_delete: cascade }

  enquiry:
    title: subject
    comments: false
    help: What a guest sent through the public form. Each becomes a ticket.
    fields:
      name: { type: text, required: true, max: 100, label: Your name }
      email: { type: email, required: true, help: We reply to this address. }
      subject: { type: text, required: true, max: 140 }
      description: { type: longtext, required: true, max: 5000, label: "How can we help?" }

  visit:
    label: Site visit
    title: purpose
    fields:
      purpose: { type: text, required: true, max: 120 }
      agent: { type: ref, to: user, required: true, initial: me, where: it.is_agent && it.active }
      starts: { type: datetime, required: true }
      ends: { type: datetime, required: true }
      customer: { type: ref, to: customer, inverse: visits }
      ticket: { type: ref, to: ticket, inverse: visits, on_delete: clear }

  customer:
    key: name
    comments: [agent]
    fields:
      name: { type: text, required: true, unique: true }
      website: url

  contact:
    key: email
    comments: [agent]
    fields:
      name: { type: text, required: true }
      email: { type: email, required: true, unique: true }
      phone: phone
      login: { type: ref, to: user, unique: true, help: The account with which this person uses the portal. }

  contact_link:
    label: Customer link
    fields:
      contact: { type: ref, to: contact, owned: true, inverse: works_for }
      customer: { type: ref, to: customer, required: true, inverse: people }
      is_manager: { type: boolean, label: Manager, default: false, help: Sees all of this customer's tickets. }

  team:
    key: name
    fields:
      name: { type: text, required: true, unique: true }
      routing:
        type: choice
        required: true
        default: in_turn
        help: Who gets a ticket that reaches this team with nobody on it.
        values:
          in_turn: { color: blue }
          lightest_load: { color: teal }
          by_hand: { color: gray }

  team_member:
    fields:
      team: { type: ref, to: team, owned: true, inverse: members }
      agent: { type: ref, to: user, required: true, where: it.is_agent }
      away: { type: boolean, default: false, help: Gets no new tickets. }
      load:
        type: integer
        label: Open tickets
        formula: agent.assignments.filter(a, a.ticket.stage == 'open').size()
      last_turn: { type: integer, readonly: true, default: 0, help: The lowest is next. }

  ticket_status:
    label: Status
    plural: Statuses
    comments: [agent]
    key: name
    fields:
      name: { type: text, required: true, unique: true }
      category: { type: choice, required: true, values: *stages }

  priority:
    plural: Priorities
    comments: [agent]
    key: name
    fields:
      name: { type: text, required: true, unique: true }
      meaning: text

  ticket_type:
    key: name
    comments: [agent]
    fields:
      name: { type: text, required: true, unique: true }
      priority: { type: ref, to: priority, label: Usual priority }

  sla:
    label: Service level
    key: name
    fields:
      name: { type: text, required: true, unique: true }
      rank: { type: integer, required: true, unique: true, initial: "coalesce(db.sla.max(s, s.rank), 0) + 10", help: "Where several fit a ticket, the lowest wins." }
      enabled: { type: boolean, default: true }
      is_default: { type: boolean, label: Default, default: false, help: Takes the tickets that no other fits. }
      valid_from: date
      valid_until: date
      holiday_list: { type: ref, to: holiday_list }

  sla_condition:
    label: Condition
    help: A ticket must fit all that is filled in on one line. With no lines, every ticket fits.
    fields:
      sla: { type: ref, to: sla, owned: true, inverse: conditions }
      customer: { type: ref, to: customer }
      team: { type: ref, to: team }
      kind: { type: ref, to: ticket_type, label: Type }
      subject_contains: text

  sla_target:
    label: Target
    fields:
      sla: { type: ref, to: sla, owned: true, inverse: targets }
      priority: { type: ref, to: priority, required: true }
      reply_minutes: { type: integer, label: Minutes to reply, required: true, min: 1 }
      resolve_minutes: { type: integer, label: Minutes to resolve, required: true, min: 1 }

  shift:
    fields:
      sla: { type: ref, to: sla, owned: true, inverse: working_hours }
      weekday: { type: integer, required: true, min: 1, max: 7, help: Monday is 1. }
      opens: { type: time, required: true }
      closes: { type: time, required: true }

  holiday_list:
    fields:
      name: { type: text, required: true, unique: true }

  holiday:
    fields:
      holiday_list: { type: ref, to: holiday_list, owned: true, inverse: holidays }
      falls_on: { type: date, label: Date, required: true }
      name: text

  settings:
    plural: Settings
    fields:
      name: { type: text, required: true, default: Helpdesk settings }
      default_priority: { type: ref, to: priority, required: true }
      default_type: { type: ref, to: ticket_type }
      acknowledgement: { type: longtext, help: Sent automatically for each new ticket. }
      new_status: { type: ref, to: ticket_status, required: true, where: it.category == 'open' }
      replied_status:
        { type: ref, to: ticket_status, help: Where an agent's reply moves an open ticket. Empty leaves it. }
      reopened_status: { type: ref, to: ticket_status, required: true, where: it.category == 'open' }
      resolved_status: { type: ref, to: ticket_status, required: true, where: it.category == 'resolved' }
      closed_status: { type: ref, to: ticket_status, required: true, where: it.category == 'resolved' }
      idle_status:
        { type: ref, to: ticket_status, help: Quiet tickets in this status are closed. Empty closes none. }
      idle_days: { type: integer, required: true, min: 1, default: 7 }
      feedback_required: { type: boolean, default: false, help: Customers rate a ticket when they resolve it. }
      restrict_by_team: { type: boolean, default: false, help: Agents do not see other teams' tickets. }
      link_customers: { type: boolean, default: true, help: A ticket's customer follows from its contact. }

workflows:
  ticket:
    reply:
      input:
        message: { type: longtext, required: true }
      do:
        - create: message
          values: { ticket: self, direction: "'outgoing'", body: input.message }
    write:
      label: Send a message
      when: "!end_of_merges.is_frozen"
      error: FROZEN
      input:
        message: { type: longtext, required: true }
      do:
        - create: message
          values: { ticket: self, direction: "'incoming'", body: input.message }
    take:
      label: Assign to me
      when: "!assignees.exists(a, a.agent == me)"
      error: ALREADY_ASSIGNED
      do:
        - { create: assignment, values: { ticket: self, agent: me } }
    transfer:
      label: Move to a team
      input:
        team: { type: ref, to: team, required: true }
      do:
        - set: { team: input.team }
    resolve:
      when: stage != 'resolved'
      error: ALREADY_RESOLVED
      do:
        - set: { status: setup.resolved_status }
    mark_solved:
      label: This is solved
      when: "!is_frozen"
      error: FROZEN
      input:
        rating: { type: integer, min: 1, max: 5, help: From 1 (poor) to 5 (excellent). }
        feedback: longtext
      do:
        - set:
            status: "stage == 'resolved' ? status : setup.resolved_status"
            rating: coalesce(input.rating, rating)
            feedback: coalesce(input.feedback, feedback)
    merge: # H19
      when: merged_into == null
      error: ALREADY_MERGED
      input:
        into: { type: ref, to: ticket, required: true, help: The ticket that carries on. }
      do:
        - for: { original: messages }
          create: message
          copy: original
          values: { ticket: input.into, copied_from: self }
        - { for: { original: comments }, create: comment, copy: original, values: { ticket: input.into } }
        - { for: { original: attachments }, create: attachment, copy: original, values: { ticket: input.into } }
        - create: comment
          values:
            ticket: input.into
            body: "'Merged from ' + number + ': ' + subject + '. ' + description"
        - set: { merged_into: input.into, status: setup.closed_status }

    # Triggers run in this order, and each builds on those above it.
    fill_priority: # H2
      on: [change]
      when: priority == null
      do:
        - set:
            priority: coalesce(kind.priority, setup.default_priority)
    fill_customer: # H15
      on: [change]
      when: setup.link_customers && customer == null && contact != old.contact && contact.works_for.size() == 1
      do:
        - set: { customer: contact.works_for.first().customer }
    choose_sla: # H3
      on: [change]
      when: >
        priority != old.priority || customer != old.customer || team != old.team
        || kind != old.kind || subject != old.subject
      do:
        - set:
            sla: >
              coalesce(
                db.sla.filter(s,
                  s.enabled && !s.is_default
                  && !(s.valid_from > date(created_at)) && !(s.valid_until < date(created_at))
                  && s.targets.exists(t, t.priority == priority)
                  && (s.conditions.size() == 0 || s.conditions.exists(c,
                    (c.customer == null || c.customer == customer)
                    && (c.team == null || c.team == team)
                    && (c.kind == null || c.kind == kind)
                    && (c.subject_contains == null || subject.lower().contains(c.subject_contains.lower()))))
                ).sort_by(s, s.rank).first(),
                db.sla.filter(s, s.is_default).first())
    keep_clocks:
      on: [change]
      when: stage != old.stage || sla != old.sla || priority != old.priority
      do:
        - if: stage == 'paused' && paused_since == null # H5
          set: { paused_since: now }
        - if: stage != 'paused' && paused_since != null
          set:
            hold_minutes: hold_minutes + work_minutes(paused_since, now, sla.working_hours, days_off)
            paused_since: null
        - if: stage != 'open' && first_reply_at == null # H6
          set: { first_reply_at: now }
        - if: stage == 'resolved' && resolved_at == null # H7
          set:
            resolved_at: now
            resolution_minutes: greatest(0, work_minutes(created_at, now, sla.working_hours, days_off) - hold_minutes)
        - if: stage != 'resolved'
          set: { resolved_at: null, resolution_minutes: null }
        - set: # H4
            reply_by: add_work_minutes(created_at, target.reply_minutes, sla.working_hours, days_off)
            resolve_by: add_work_minutes(created_at, target.resolve_minutes + hold_minutes, sla.working_hours, days_off)
    release_outsiders: # H16
      on: [change]
      when: old != null && team != old.team && team != null && stage == 'open'
      do:
        - delete: assignees.filter(a, !team.members.exists(m, m.agent == a.agent))
    route: # H17
      on: [change]
      when: >
        team != null && team.routing != 'by_hand' && stage == 'open' && assignees.size() == 0
        && (team != old.team || stage != old.stage)
      do:
        - for:
            member: >
              at_work.filter(m, team.routing == 'in_turn' || m.load == at_work.min(o, o.load))
              .sort_by(m, m.last_turn).take(1)
          do:
            - { create: assignment, values: { ticket: self, agent: member.agent } }
            - update: member
              values:
                last_turn: team.members.max(m, m.last_turn) + 1
    announce_reopening: # H10
      on: [change]
      when: old != null && old.stage != 'open' && stage == 'open'
      do:
        - notify: assignees.filter(a, a.agent != me).map(a, a.agent)
          message: "{number} is open again: {subject}"
    acknowledge:
      on: [create]
      when: setup.acknowledgement != null
      do:
        - create: message
          values: { ticket: self, direction: "'outgoing'", automatic: true, body: setup.acknowledgement }

    close_idle: # H11
      every: "0 2 * * *"
      when: >
        status == setup.idle_status && status != setup.closed_status
        && coalesce(last_message_at, created_at) < now - days(setup.idle_days)
      do:
        - set: { status: setup.closed_status }

  enquiry:
    open_ticket:
      on: [create]
      do:
        - if: "!db.contact.exists(c, c.email == email)"
          create: contact
          values: { name: name, email: email }
        - create: ticket
          values:
            subject: subject
            description: description
            channel: "'website'"
            contact: db.contact.filter(c, c.email == email).first()

  assignment:
    announce:
      on: [create]
      when: agent != me
      do:
        - { notify: agent, record: ticket, message: "{ticket.number} is yours: {ticket.subject}" }

  message:
    follow_merges: # H19
      on: [create]
      when: ticket.merged_into != null && copied_from == null
      do:
        - set: { ticket: ticket.end_of_merges }
    count_as_reply: # H6
      on: [create]
      when: is_agents_reply
      do:
        - update: ticket
          values:
            first_reply_at: coalesce(it.first_reply_at, sent_at)
            status: "it.stage == 'open' ? coalesce(it.setup.replied_status, it.status) : it.status"
        - notify: ticket.contact.login
          record: ticket
          message: "There is a reply to {ticket.number}: {ticket.subject}"
    reopen_ticket: # H10
      on: [create]
      when: direction == 'incoming' && copied_from == null
      do:
        - update: ticket
          values:
            status: "it.is_answered ? it.setup.reopened_status : it.setup.new_status"

  sla:
    replace_default: # H18
      on: [change]
      when: is_default && old.is_default != true
      do:
        - update: others.filter(s, s.is_default)
          values: { is_default: false }

rules:
  ticket:
    - check: target != null # H3
      when: sla != old.sla || priority != old.priority
      field: priority
      error: NO_TARGET
    - check: rating != null # H12
      on: [mark_solved]
      when: setup.feedback_required && is_answered
      field: rating
      error: FEEDBACK_REQUIRED
    - check: "!old.is_frozen" # H13
      on: [update]
      when: by_customer
      error: FROZEN
    - check: contact.login == me # H15
      when: by_customer && contact != null && contact != old.contact
      field: contact
      error: NOT_YOUR_CONTACT
    - check: contact.works_for.exists(l, l.customer == customer) # H15
      when: by_customer && setup.link_customers && customer != null && (customer != old.customer || contact != old.contact)
      field: customer
      error: CUSTOMER_NOT_LINKED
    - check: input.into != self # H19
      on: [merge]
      error: MERGE_INTO_ITSELF
    - check: input.into == self || input.into.merged_into == null
      on: [merge]
      error: TARGET_IS_MERGED
    - check: input.into.customer == customer && (customer != null || input.into.contact == contact)
      on: [merge]
      warn: true
      error: OTHER_CUSTOMER
    - check: stage == 'resolved'
      when: merged_into != null
      field: status
      error: ALREADY_MERGED
  assignment:
    - { unique: [ticket, agent], error: ALREADY_ASSIGNED }
  attachment:
    - { check: file != null || link != null, field: file, error: NOTHING_ATTACHED }
  visit:
    - { check: starts < ends, field: ends, error: ENDS_TOO_EARLY }
    - { no_overlap: { from: starts, to: ends, per: [agent] }, error: DOUBLE_BOOKED }
  contact_link:
    - { unique: [contact, customer], error: LISTED_TWICE }
  team_member:
    - { unique: [team, agent], error: LISTED_TWICE }
  ticket_status:
    - check: > # H9
        tickets.size() == 0 && !db.settings.exists(s,
        s.new_status == self || s.reopened_status == self || s.resolved_status == self || s.closed_status == self)
      on: [update]
      when: category != old.category
      field: category
      error: STATUS_IN_USE
  sla:
    - check: db.sla.filter(s, s.is_default).size() == 1 # H18
      field: is_default
      error: DEFAULT_SLA_REQUIRED
    - check: enabled
      when: is_default
      field: enabled
      error: DEFAULT_SLA_STAYS
    - check: "!is_default"
      on: [delete]
      error: DEFAULT_SLA_STAYS
    - always: working_hours.size() > 0
      error: NO_WORKING_HOURS
  sla_target:
    - { unique: [sla, priority], error: LISTED_TWICE }
  shift:
    - { check: opens < closes, field: closes, error: CLOSES_TOO_EARLY }
  settings:
    - { check: others.size() == 0, error: ONE_SETTINGS }

roles:
  public:
    grants:
      - { entity: enquiry, can: [create] }
  customer:
    help: Uses the portal. A contact who is marked as a manager also sees the rest of their organisation's tickets.
    grants:
      - entity: ticket
        can: [read]
        where: is_mine
        fields: [number, subject, description, raised_by, contact, customer, kind, priority, status, stage, reply_by, resolve_by, last_message_at, rating, feedback, merged_into, messages, attachments]
      - { entity: ticket, can: [create, update], where: is_mine, fields: [subject, description, contact, customer, kind, priority] }
      - { entity: ticket, can: [write, mark_solved], where: is_mine }
      - { entity: message, can: [read], where: ticket.is_mine }
      - { entity: attachment, can: [read, create], where: ticket.is_mine }
      - entity: contact
        can: [read]
        where: login == me || works_for.exists(l, l.customer.people.exists(p, p.is_manager && p.contact.login == me))
        fields: [name, email, phone]
      - entity: customer
        can: [read]
        where: people.exists(p, p.contact.login == me) || tickets.exists(t, t.contact.login == me)
        fields: [name]
      - { entity: user, can: [read], where: self == me || is_agent, fields: [name] }
      - { entity: ticket_status, can: [read] }
      - { entity: ticket_type, can: [read] }
      - { entity: priority, can: [read] }
  agent:
    grants:
      - { entity: ticket, can: [read, create, update, reply, take, transfer, resolve, merge], where: is_my_work }
      - { entity: message, can: [read], where: ticket.is_my_work }
      - { entity: comment, can: [read, create], where: ticket.is_my_work }
      - { entity: attachment, can: [read, create, delete], where: ticket.is_my_work }
      - { entity: customer, can: [read, create, update] }
      - { entity: contact, can: [read] }
      - { entity: contact, can: [create, update], except: [login] }
      - { entity: user, can: [read], fields: [name, email] }
      - { entity: visit, can: [read] }
      - { entity: visit, can: [create, update, delete], where: agent == me }
      - { entity: team, can: [read] }
      - { entity: sla, can: [read] }
      - { entity: ticket_status, can: [read] }
      - { entity: ticket_type, can: [read] }
      - { entity: priority, can: [read] }
  agent_manager:
    includes: [agent]
    grants:
      - { entity: ticket, can: [read, create, update, delete, reply, take, transfer, resolve, merge] }
      - { entity: message, can: [read] }
      - { entity: comment, can: [read, create, delete] }
      - { entity: attachment, can: [read, create, delete] }
      - { entity: visit, can: [create, update, delete] }
      - { entity: customer, can: [delete] }
      - { entity: contact, can: [create, update, delete] }
      - { entity: team, can: [create, update, delete] }
      - { entity: sla, can: [create, update, delete] }
      - { entity: holiday_list, can: [read, create, update, delete] }
      - { entity: ticket_status, can: [create, update, delete] }
      - { entity: ticket_type, can: [create, update, delete] }
      - { entity: priority, can: [create, update, delete] }
      - { entity: settings, can: [read, create, update] }

screens:
  my_tickets:
    type: table
    entity: ticket
    columns: [number, subject, status, stage, contact, last_message_at]
    sort: [-created_at]
    roles: [customer]
  ask_for_help:
    type: form
    entity: ticket
    fields: [subject, kind, description]
    thanks: We have your ticket, and will tell you when there is a reply.
    roles: [customer]
  queue:
    type: table
    label: Open tickets
    entity: ticket
    where: stage == 'open'
    columns: [number, subject, customer, priority, sla_status, resolve_by, assigned_to]
    sort: [resolve_by]
    colors:
      - { when: sla_status == 'failed', color: red, label: Past a deadline }
      - { when: resolve_by < now + hours(4), color: yellow, label: Due within four hours, cells: [resolve_by] }
    roles: [agent]
  my_work:
    type: table
    entity: ticket
    where: stage != 'resolved' && assignees.exists(a, a.agent == me)
    columns: [number, subject, customer, priority, status, sla_status, resolve_by]
    sort: [resolve_by]
    roles: [agent]
  overdue:
    type: table
    entity: ticket
    where: stage != 'resolved' && sla_status == 'failed'
    columns: [number, subject, customer, reply_by, resolve_by, assigned_to]
    sort: [resolve_by]
    roles: [agent]
  board:
    type: board
    label: Ticket board
    entity: ticket
    where: resolved_at == null || resolved_at > now - days(14)
    by: status
    card: [customer, assigned_to, priority, sla_status]
    sort: [resolve_by]
    roles: [agent]
  site_visits:
    type: calendar
    entity: visit
    from: starts
    to: ends
    color: agent
    card: [purpose, customer]
    roles: [agent]
  overview:
    type: dashboard
    roles: [agent]
    tiles:
      - { label: Open, entity: ticket, where: stage == 'open' }
      - { label: Past a deadline, entity: ticket, where: stage != 'resolved' && sla_status == 'failed' }
      - { label: Minutes to resolve, help: "On average, in working time.", entity: ticket, avg: resolution_minutes, where: resolved_at != null }
      - { label: Rating, help: "On average, out of 5.", entity: ticket, avg: rating, where: rating != null }
      - label: New tickets by day
        entity: ticket
        where: created_at > now - days(30)
        group: start_of(created_at, 'day')
        chart: line
      - { label: Service levels, entity: ticket, group: sla_status, chart: pie }
      - { label: Tickets by customer, entity: ticket, group: customer }
      - { label: Tickets by type, entity: ticket, group: kind }
      - { screen: my_work }
  tickets:
    type: table
    label: All tickets
    entity: ticket
    columns: [number, subject, customer, status, sla_status, team, rating]
    sort: [-created_at]
    roles: [agent]
  customers: { type: table, section: People, entity: customer, sort: [name], roles: [agent] }
  contacts: { type: table, section: People, entity: contact, sort: [name], roles: [agent] }
  teams: { type: table, section: People, entity: team, sort: [name], roles: [agent] }
  service_levels: { type: table, section: Set-up, entity: sla, sort: [rank], roles: [agent_manager] }
  holidays: { type: table, section: Set-up, entity: holiday_list, roles: [agent_manager] }
  statuses: { type: table, section: Set-up, entity: ticket_status, roles: [agent_manager] }
  ticket_types: { type: table, section: Set-up, entity: ticket_type, roles: [agent_manager] }
  priorities: { type: table, section: Set-up, entity: priority, roles: [agent_manager] }
  settings:
    type: table
    section: Set-up
    entity: settings
    columns: [name, default_priority, feedback_required, restrict_by_team, link_customers]
    roles: [agent_manager]
  # Agents meet these on a ticket or on the calendar, so their tables stay out of the menu.
  messages: { type: table, section: Other records, entity: message, roles: [admin] }
  comments: { type: table, section: Other records, entity: comment, roles: [admin] }
  attachments: { type: table, section: Other records, entity: attachment, roles: [admin] }
  visits: { type: table, section: Other records, label: All site visits, entity: visit, sort: [-starts], roles: [admin] }
  contact_us:
    type: form
    entity: enquiry
    help: Tell us what is wrong, or what you would like to know. You need no account.
    thanks: We have your message, and will get in touch.
    roles: [public]
  ticket_page:
    type: record
    entity: ticket
    sections:
      Request: [number, subject, status, kind, priority, contact, contact.email, customer, channel, description]
      Conversation: [messages]
      Handling: [team, assignees]
      Service level: [sla, sla_status, reply_by, first_reply_at, resolve_by, resolved_at, hold_minutes, resolution_minutes]
      Outcome: { show_when: stage == 'resolved' || merged_into != null, fields: [rating, feedback, merged_into] }
      Comments: [comments]
      Attachments: [attachments]
  sla_page:
    type: record
    entity: sla
    sections:
      Service level: [name, rank, enabled, is_default, valid_from, valid_until, holiday_list]
      Applies to: [conditions]
      Targets: [targets]
      Working hours: [working_hours]
  settings_page:
    type: record
    entity: settings
    sections:
      New tickets: [default_priority, default_type, link_customers, acknowledgement]
      Statuses: [new_status, replied_status, reopened_status, resolved_status, closed_status]
      Closing: [idle_status, idle_days, feedback_required]
      Access: [restrict_by_team]

errors:
  NO_TARGET: "No service level has a target for the priority {priority.name}."
  FEEDBACK_REQUIRED: Please rate our help before you mark this ticket as solved.
  FROZEN: This ticket is closed or rated, and can no longer be changed. Please open a new one.
  NOT_YOUR_CONTACT: You can only name yourself as the contact.
  CUSTOMER_NOT_LINKED: The contact does not belong to this customer.
  ALREADY_ASSIGNED: This agent is already on the ticket.
  ALREADY_RESOLVED: This ticket is already resolved.
  ALREADY_MERGED: "This ticket was merged, and carries on as {merged_into.number}."
  MERGE_INTO_ITSELF: A ticket cannot be merged into itself.
  TARGET_IS_MERGED: That ticket was itself merged. Choose the one that carries on.
  OTHER_CUSTOMER: That ticket is somebody else's, and they will see this conversation.
  STATUS_IN_USE: Tickets or the settings use this status, so its category cannot change.
  DEFAULT_SLA_REQUIRED: One service level must be the default. To replace it, make another the default.
  DEFAULT_SLA_STAYS: The default service level cannot be disabled or deleted.
  NO_WORKING_HOURS: Add the working hours in which this service level's clock runs.
  CLOSES_TOO_EARLY: A shift must close after it opens.
  NOTHING_ATTACHED: Add a file or a link.
  ENDS_TOO_EARLY: A visit must end after it starts.
  DOUBLE_BOOKED: "{agent.name} has another visit then: {it.purpose}."
  LISTED_TWICE: This is already on the list.
  ONE_SETTINGS: The helpdesk has one set of settings. Change that one.
