setup:
  - { by: mia, create: accessory, as: mouse, values: { name: Mouse, quantity: 5 } }
scenarios:
  S13 Accessories go out down to the last, and come back:
    - { by: tom, run: check_out, record: mouse, input: { person: ann }, expect: { remaining: 4 } }
    - { by: tom, run: check_out, record: mouse, input: { person: bob, quantity: 4 }, expect: { remaining: 0 } }
    - { by: bob, list: loan, as: four, expect: [{ name: 4 × Mouse }] }
    - { by: tom, run: check_in, record: four }
    - { by: tom, run: check_in, record: four, error: WRONG_STATE }
    - { by: tom, read: mouse, expect: { remaining: 4 } }

  S13 Less than one is refused:
    - { by: tom, run: check_out, record: mouse, input: { person: ann, quantity: 0 }, error: BAD_VALUE, field: quantity }

  S13 More than remain is refused, with the number left:
    - { by: tom, run: check_out, record: mouse, input: { person: ann, quantity: 3 } }
    - { by: tom, run: check_out, record: mouse, input: { person: bob, quantity: 3 }, error: TOO_FEW_LEFT, message: 2 left }

  S13 No other change lends more than is owned:
    - { by: tom, run: check_out, record: mouse, input: { person: ann, quantity: 3 } }
    - { by: mia, update: mouse, values: { quantity: 2 }, error: MORE_LENT_THAN_OWNED }
    - { by: ada, create: loan, values: { accessory: mouse, person: bob, quantity: 3 }, error: MORE_LENT_THAN_OWNED }
