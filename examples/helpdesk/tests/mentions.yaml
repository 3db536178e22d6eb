setup:
  - { by: una, create: ticket, as: first, values: { subject: Cannot print } }
  - { by: una, create: ticket, as: second, values: { subject: Printer again } }
scenarios:
  A colleague who is mentioned in a comment is told, and a customer is not:
    - { by: amy, create: comment, values: { ticket: first, body: "@ben, has @una had this before?" } }
    - { notices: ben, expect: [{ message: { contains: "mentioned you on Cannot print: @ben, has" } }] }
    - { notices: una, expect: [] }

  A mention in a reply tells too, and a merge does not tell again:
    - { by: amy, run: reply, record: first, input: { message: "@cat will call you." } }
    - { by: amy, run: merge, record: first, input: { into: second } }
    - { notices: cat, expect: [{ message: { contains: will call you } }] }
