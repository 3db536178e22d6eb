format: 1

app: { name: Grocer, locale: en-GB }

entities:
  product:
    title: name
    key: code
    fields:
      name: { type: text, required: true }
      code: { type: integer, unique: true }
      shelf: text
      sold: { type: boolean, default: true }

  order:
    fields:
      name: { type: text, required: true }
      product: { type: ref, to: product, where: it.sold }
      country:
        type: choice
        values: [Nigeria, Niger, Guinea-Bissau, Guinea, France, Finland, Spain, Sweden]
      labels:
        type: choice
        multiple: true
        values: [organic, vegan, vegetarian, frozen, fresh, local, fair, bulk]
      batch: text
      reminders: { type: integer, default: 0 }
      margin: integer

workflows:
  order:
    remind: { do: [{ set: { reminders: reminders + 1 } }] }

roles:
  packer:
    grants:
      - { entity: order, can: [read], except: [margin] }
      - { entity: product, can: [read] }
