people:
  cleo: { roles: [clerk] }
  cole: { roles: [controller] }
setup:
  - { create: period, as: january, values: { starts: 2026-01-01, ends: 2026-01-31 } }
  - { create: account, as: assets, values: { code: '1' } }
  - { create: account, as: bank, values: { code: '1000', parent: assets } }
  - { create: account, as: debtors, values: { code: '1100', parent: assets } }
  - { create: account, as: vat, values: { code: '2200' } }
  - { create: account, as: sales, values: { code: '4000' } }
  - { create: customer, as: shop, values: { name: Shop, credit_limit: 150, terms_days: 10 } }
  - by: cleo
    create: invoice
    as: first
    values: { customer: shop, lines: [{ account: sales, quantity: 3, price: 33.33 }] }
  - { by: cleo, run: issue, record: first, expect: { number: J-2026-001, open: 119.99, due_on: 2026-01-15 } }
scenarios:
  Payments post, settle and cannot exceed:
    - {
        sent: send_invoice,
        expect:
          [
            {
              number: J-2026-001,
              customer: { name: Shop },
              total: 119.99,
              lines: [{ account: '4000', net: 99.99 }],
            },
          ],
      }
    - { by: cleo, create: payment, values: { invoice: first, amount: 120 }, error: OVERPAID }
    - { by: cleo, create: payment, values: { invoice: first, amount: 20, reference: A } }
    - { by: cleo, create: payment, values: { invoice: first, reference: A }, error: PAID_TWICE }
    - { by: cleo, run: cancel, record: first, error: HAS_PAYMENTS }
    - { by: cleo, create: payment, values: { invoice: first }, expect: { amount: 99.99 } }
    - { read: first, expect: { status: paid } }
    - { read: assets, expect: { balance: 0, rolled_up: 119.99 } }
    - { list: entry, expect: [{ number: J-2026-001 }, { number: J-2026-002 }, { number: J-2026-003 }] }
  Only a controller passes the limit, and cancelling reverses:
    - { by: cleo, run: duplicate, record: first }
    - { list: invoice, filter: status == 'draft', as: second, expect: [{ net: 99.99, due_on: null }] }
    - { by: cleo, run: issue, record: second, error: OVER_LIMIT, message: Shop would owe 239.98. }
    - { by: cole, run: issue, record: second, warning: OVER_LIMIT }
    - { by: cole, run: issue, record: second, confirm: true }
    - { by: cleo, run: cancel, record: second }
    - { read: sales, expect: { balance: -99.99 } }
  The books stay sound, and late invoices are chased:
    - {
        create: entry,
        values: { postings: [{ account: bank, amount: 5 }] },
        error: UNBALANCED,
        message: out by 5.00,
      }
    - { update: assets, values: { parent: bank }, error: BAD_VALUE }
    - { choices: account.parent, record: assets, expect: [vat, sales] }
    - { create: period, values: { starts: 2026-01-31, ends: 2026-02-28 }, error: OVERLAP }
    - { update: shop, values: { vat_number: GB1 }, error: RULE_BROKEN }
    - { run: close, record: january }
    - { by: cleo, create: payment, values: { invoice: first }, error: PERIOD_CLOSED }
    - wait: 1 month
    - { notices: cleo, expect: [{ message: J-2026-001 is 7 days late. }, { message: { contains: 14 days } }] }
