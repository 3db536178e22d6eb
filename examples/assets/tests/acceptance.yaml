setup:
  - { by: mia, update: computers, values: { needs_acceptance: true, terms: Keep it locked away. } }
  - { by: tom, run: check_out, record: laptop, input: { person: ann, due_on: 2026-06-01 } }
  - { by: ann, list: acceptance, as: handover }
scenarios:
  S10 Check-out to a person asks them to accept:
    - { by: tom, list: acceptance, expect: [{ item: Book 14 AST-00001, asset: laptop, person: ann, outcome: pending }] }
    - { notices: ann, expect: [{ message: { contains: accept or decline Book 14 AST-00001 } }] }

  S10 Nobody is asked for a location, or where the category does not demand it:
    - { by: tom, run: check_out, record: dock, input: { site: lab } }
    - { by: tom, run: check_in, record: dock }
    - { by: mia, update: computers, values: { needs_acceptance: false } }
    - { by: tom, run: check_out, record: dock, input: { person: bob } }
    - { by: tom, list: acceptance, expect: [handover] }

  S9 Check-in removes a pending acceptance:
    - { by: tom, run: check_in, record: laptop }
    - { by: ann, list: acceptance, count: 0 }

  S9 Check-in keeps an answered acceptance:
    - { by: ann, run: accept, record: handover }
    - { by: tom, run: check_in, record: laptop }
    - { by: ann, list: acceptance, expect: [{ outcome: accepted }] }

  S11 The person accepts, and keeps the asset:
    - { by: ann, run: accept, record: handover, expect: { outcome: accepted, answered_at: now } }
    - { by: ann, read: laptop, expect: { person: ann } }

  S11 Nobody else can answer, not even an admin:
    - { by: bob, run: accept, record: handover, error: NOT_FOUND }
    - { by: tom, run: accept, record: handover, error: FORBIDDEN }
    - { by: ada, run: accept, record: handover, error: WRONG_PERSON, message: Ann }
    - { by: ada, run: decline, record: handover, error: WRONG_PERSON }
    - { by: tom, read: laptop, expect: { person: ann } }

  S11 An answer is final:
    - { by: ann, run: accept, record: handover }
    - { by: ann, run: accept, record: handover, error: WRONG_STATE }
    - { by: ann, run: decline, record: handover, error: WRONG_STATE }
    - { by: ada, update: handover, values: { person: bob }, error: ALREADY_ANSWERED }

  S11 Declining releases the asset, and the technician is told:
    - { by: ann, run: decline, record: handover, input: { reason: The screen is cracked }, expect: { outcome: declined } }
    - by: tom
      read: laptop
      expect: { custody: available, person: null, due_on: null, location: store, handover_note: Declined by Ann }
    - { notices: tom, expect: [{ message: Ann declined Book 14 AST-00001. }] }

  S12 A setting demands a signature to accept:
    - { by: ada, update: settings, values: { signature_required: true } }
    - { by: ann, run: accept, record: handover, error: SIGNATURE_REQUIRED }
    - { by: ann, run: accept, record: handover, input: { signature: Ann Lee }, expect: { signature: Ann Lee } }

  S12 The acceptance keeps the terms that were agreed to:
    - { by: ann, run: accept, record: handover }
    - { by: mia, update: computers, values: { terms: Pay for any damage. } }
    - { by: ann, read: handover, expect: { terms: Keep it locked away. } }
