format: 1

# Has a field of every type, in a locale and a time zone that are not the browser's. The product's words stay English.
app: { name: Workshop, timezone: Asia/Tokyo, locale: da-DK }

entities:
  customer:
    fields:
      name: { type: text, required: true }
      email: email
      website: url
      phone: phone
      constructor: text
      notes: longtext

  job:
    title: summary
    fields:
      number: { type: sequence, pattern: 'J-{000}' }
      summary: { type: text, required: true }
      customer: { type: ref, to: customer, inverse: jobs }
      stage: { type: state, values: [open, done] }
      priority: { type: choice, values: [low, normal, urgent], default: normal }
      trades: { type: choice, multiple: true, values: [wood, metal, paint] }
      hours: { type: integer, min: 0, help: As estimated. }
      budget: { type: decimal, currency: EUR }
      insured: boolean
      due: date
      opens: time
      visit: datetime

  part:
    fields:
      job: { type: ref, to: job, owned: true, inverse: parts }
      name: { type: text, required: true }
      quantity: { type: integer, required: true, default: 1 }
      price: { type: decimal, currency: EUR, required: true }
      cost: { type: decimal, currency: EUR, formula: quantity * price }

rules:
  part:
    - { check: quantity != 800, field: quantity, message: That many are not in stock. }

workflows:
  job:
    finish: { from: open, to: done, input: { checked_on: { type: date, multiple: true } } }

screens:
  jobs:
    { type: table, entity: job, columns: [number, summary, customer, priority, budget, due], sort: [number] }
  customers: { type: table, entity: customer }
