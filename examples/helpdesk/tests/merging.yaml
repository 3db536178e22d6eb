setup:
  - { by: una, create: ticket, as: first, values: { subject: Cannot print } }
  - { by: una, create: ticket, as: second, values: { subject: Printer again } }
  - { by: una, create: ticket, as: third, values: { subject: All printers } }
scenarios:
  H19 Merging copies messages, comments and attachments, and closes the source:
    - { by: una, run: write, record: first, input: { message: It is jammed. } }
    - { by: una, create: attachment, values: { ticket: first, name: Photo }, error: NOTHING_ATTACHED }
    - { by: una, create: attachment, values: { ticket: first, name: Photo, link: "https://files.example.com/jam.jpg" } }
    - { by: ben, run: reply, record: first, input: { message: Which tray? } }
    - { by: ben, create: comment, values: { ticket: first, body: Known fault. } }
    - { by: amy, update: second, values: { status: waiting } }
    - wait: 1 hour
    - { by: amy, run: merge, record: first, input: { into: second }, expect: { status: closed, merged_into: second } }
    - by: amy
      list: message
      filter: ticket == $second
      expect:
        - { body: It is jammed., sender: una, sent_at: 2026-03-02 09:00, copied_from: first }
        - { body: Which tray?, sender: ben }
    - by: amy
      list: comment
      filter: ticket == $second
      expect: [{ body: Known fault., author: ben }, { body: { contains: Merged from HD-0001 } }]
    - { by: amy, list: attachment, filter: ticket == $second, expect: [{ name: Photo }] }
    - { by: amy, list: message, filter: ticket == $first, count: 2 }
    - { by: amy, read: second, expect: { status: waiting } }

  H19 A later message follows the chain to its end, and reopens that ticket:
    - { by: amy, run: merge, record: first, input: { into: second } }
    - { by: amy, run: merge, record: second, input: { into: third } }
    - { by: amy, run: resolve, record: third }
    - { by: una, run: write, record: first, input: { message: Any news? }, expect: { status: closed } }
    - { by: amy, run: reply, record: second, input: { message: Tomorrow. } }
    - { by: una, list: message, expect: [{ ticket: third }, { ticket: third }] }
    - { by: amy, read: third, expect: { status: fresh, resolved_at: null } }

  H19 A ticket is not merged into itself, twice, or in a circle:
    - { by: amy, run: merge, record: first, input: { into: first }, error: MERGE_INTO_ITSELF }
    - { by: amy, run: merge, record: first, input: { into: second } }
    - { by: amy, run: merge, record: first, input: { into: third }, error: ALREADY_MERGED }
    - { by: amy, run: merge, record: second, input: { into: first }, error: TARGET_IS_MERGED }
    - { by: amy, update: first, values: { status: fresh }, error: ALREADY_MERGED, message: HD-0002 }

  H19 Merging into another customer's ticket needs confirming:
    - { by: wes, create: ticket, as: foreign, values: { subject: Printers, customer: birch } }
    - { by: amy, run: merge, record: first, input: { into: foreign }, warning: OTHER_CUSTOMER }
    - { by: amy, run: merge, record: first, input: { into: foreign }, confirm: true, expect: { merged_into: foreign } }
