scenarios:
  An auditor confirms what they have seen at a location, in one go:
    - { by: aud, run: audit, record: store, input: { seen: [{ id: laptop, audit_again: 2026-06-01 }] } }
    - { by: aud, read: laptop, expect: { audited_on: 2026-03-02, next_audit: 2026-06-01 } }
    - { by: aud, read: dock, expect: { audited_on: null } }
    - { by: aud, run: audit, record: store }
    - { by: aud, read: dock, expect: { audited_on: 2026-03-02 } }

  What is recorded elsewhere has no row:
    - { by: aud, run: audit, record: lab, input: { seen: [laptop] }, error: BAD_VALUE }
    - { by: aud, run: audit, record: lab, error: REQUIRED }
