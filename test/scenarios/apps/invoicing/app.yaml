format: 1
app: { name: Invoicing, purpose: Invoices that post to a ledger., timezone: Europe/London }

constants:
  RECEIVABLE: '1100'
  BANK: '1000'
  VAT: '2200'
  REMIND_AFTER: [7, 14]

entities:
  account:
    fields:
      code: { type: text, required: true, unique: true }
      parent:
        {
          type: ref,
          to: account,
          inverse: children,
          where: "it != self && !(it in descendants(self, 'parent'))",
        }
      balance: { type: decimal, formula: 'postings.sum(p, p.amount)' }
      rolled_up: { type: decimal, formula: "balance + descendants(self, 'parent').sum(a, a.balance)" }
  period:
    fields:
      starts: { type: date, required: true }
      ends: { type: date, required: true }
      status: { type: state, values: [open, closed] }
  entry:
    fields:
      number: { type: sequence, pattern: 'J-{year}-{000}' }
      booked_on: { type: date, required: true, initial: today }
      invoice: { type: ref, to: invoice, inverse: entries }
  posting:
    fields:
      entry: { type: ref, to: entry, owned: true, inverse: postings }
      account: { type: ref, to: account, required: true, inverse: postings, where: it.children.size() == 0 }
      amount: { type: decimal, required: true }
  customer:
    fields:
      name: { type: text, required: true }
      vat_number: text
      credit_limit: decimal
      terms_days: { type: integer, default: 30 }
      owed: { type: decimal, formula: "invoices.filter(i, i.status == 'issued').sum(i, i.open)" }
  invoice:
    define:
      receivable: db.account.filter(a, a.code == RECEIVABLE).first()
    fields:
      customer: { type: ref, to: customer, required: true, inverse: invoices }
      status: { type: state, values: [draft, issued, paid, void] }
      number: { type: text, formula: entries.first().number }
      due_on: { type: date, readonly: true }
      net: { type: decimal, formula: 'lines.sum(l, l.net)' }
      vat: { type: decimal, formula: 'lines.sum(l, l.net * l.vat_rate / 100)' }
      open: { type: decimal, formula: 'net + vat - payments.sum(p, p.amount)' }
  invoice_line:
    fields:
      invoice: { type: ref, to: invoice, owned: true, inverse: lines }
      account: { type: ref, to: account, required: true }
      quantity: { type: decimal, default: 1 }
      price: { type: decimal, required: true }
      vat_rate: { type: decimal, default: 20 }
      net: { type: decimal, formula: quantity * price }
  payment:
    fields:
      invoice: { type: ref, to: invoice, required: true, inverse: payments, where: it.status != 'draft' }
      amount: { type: decimal, required: true, min: 0.01, initial: invoice.open }
      reference: text
      received_on: { type: date, initial: today }
      year: { type: integer, formula: year(received_on) }

workflows:
  period:
    close: { from: open, to: closed }
  invoice:
    issue:
      from: draft
      to: issued
      when: lines.size() > 0
      message: Add a line first.
      do:
        - set: { due_on: today + days(customer.terms_days) }
        - { create: entry, as: sale, values: { invoice: self } }
        - { create: posting, values: { entry: sale, account: receivable, amount: net + vat } }
        - for: { line: lines }
          create: posting
          values: { entry: sale, account: line.account, amount: -line.net }
        - if: vat != 0
          create: posting
          values: { entry: sale, account: 'db.account.filter(a, a.code == VAT).first()', amount: -vat }
        - call: send_invoice
    settle: { from: issued, to: paid, when: open == 0 }
    cancel:
      from: issued
      to: void
      do:
        - { create: entry, as: reversal, values: { invoice: self } }
        - for: { original: entries.first().postings }
          create: posting
          copy: original
          values: { entry: reversal, amount: -original.amount }
    duplicate:
      do:
        - { create: invoice, copy: self, as: twin, values: { due_on: null } }
        - { for: { line: lines }, create: invoice_line, copy: line, values: { invoice: twin } }
    remind:
      every: '0 8 * * *'
      from: issued
      when: days_between(due_on, today) in REMIND_AFTER
      do:
        - notify: db.user.filter(u, 'clerk' in u.roles)
          message: '{number} is {days_between(due_on, today)} days late.'
  payment:
    post:
      on: create
      do:
        - { create: entry, as: receipt, values: { booked_on: received_on } }
        - { create: posting, values: { entry: receipt, account: invoice.receivable, amount: -amount } }
        - create: posting
          values: { entry: receipt, account: 'db.account.filter(a, a.code == BANK).first()', amount: amount }
        - { if: invoice.open == 0, run: settle, record: invoice }

rules:
  period:
    - no_overlap: { from: starts, to: ends }
  entry:
    - { always: 'postings.sum(p, p.amount) == 0', error: UNBALANCED }
    - check: db.period.exists(p, p.status == 'open' && p.starts <= booked_on && booked_on <= p.ends)
      error: PERIOD_CLOSED
    - lock: true
  customer:
    - always: owed <= credit_limit
      when: credit_limit != null
      warn: has_role('controller')
      error: OVER_LIMIT
    - check: vat_number == null || vat_number.matches('[A-Z]{2}[0-9]{9}')
      message: That is no VAT number.
  invoice:
    - { always: open >= 0, error: OVERPAID }
    - { always: payments.size() == 0, when: status == 'void', error: HAS_PAYMENTS }
    - lock: status != 'draft'
  payment:
    - { unique: [reference, year], error: PAID_TWICE }

roles:
  clerk:
    grants:
      - { entity: account, can: [read] }
      - { entity: customer, can: [read] }
      - { entity: invoice, can: [read, create, update, issue, cancel, duplicate] }
      - { entity: payment, can: [read, create] }
  controller:
    includes: [clerk]

calls:
  send_invoice:
    entity: invoice
    post: { env: INVOICE_URL }
    body:
      number: number
      customer: { name: customer.name }
      total: net + vat
      lines: { for: { line: lines }, account: line.account.code, net: line.net }

errors:
  UNBALANCED: 'The entry is out by {postings.sum(p, p.amount)}.'
  PERIOD_CLOSED: 'No open period covers {booked_on}.'
  OVER_LIMIT: '{name} would owe {owed}.'
  OVERPAID: That is more than is open.
  HAS_PAYMENTS: A void invoice has no payments.
  PAID_TWICE: 'That reference was used on {it.received_on}.'
