scenarios:
  S3 An asset in store with a deployable label is checked out:
    - { by: tom, run: check_out, record: laptop, input: { person: ann }, expect: { custody: checked_out, person: ann } }

  S3 An asset that somebody holds is refused:
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { by: tom, run: check_out, record: laptop, input: { person: bob }, error: WRONG_STATE }

  S3 A deleted asset is refused:
    - { by: mia, delete: laptop }
    - { by: tom, run: check_out, record: laptop, input: { person: ann }, error: NOT_FOUND }

  S3 A label that is not deployable, or is archived, is refused:
    - { by: mia, update: laptop, values: { status: broken } }
    - { by: tom, run: check_out, record: laptop, input: { person: ann }, error: NOT_DEPLOYABLE, message: Broken }
    - { by: mia, update: ready, values: { archived: true } }
    - { by: tom, run: check_out, record: dock, input: { person: ann }, error: NOT_DEPLOYABLE }

  S4 A location or another asset can be the holder:
    - { by: tom, run: check_out, record: laptop, input: { site: lab }, expect: { holder: Lab, person: null } }
    - { by: tom, run: check_out, record: dock, input: { parent: laptop }, expect: { holder: AST-00001, site: null } }

  S4 No holder, or two, is refused:
    - { by: tom, run: check_out, record: laptop, error: ONE_HOLDER }
    - { by: tom, run: check_out, record: laptop, input: { person: ann, site: lab }, error: ONE_HOLDER }

  S4 An asset cannot hold itself, even by way of another:
    - { by: tom, run: check_out, record: laptop, input: { parent: laptop }, error: HOLDS_ITSELF }
    - { by: tom, run: check_out, record: dock, input: { parent: laptop } }
    - { by: tom, run: check_out, record: laptop, input: { parent: dock }, error: HOLDS_ITSELF }

  S4 Not even an admin can type in a holder:
    - { by: ada, update: laptop, values: { person: ann }, error: READ_ONLY }

  S5 Check-out takes dates, a new label and a note:
    - { by: mia, create: status_label, as: on_trial, values: { name: On trial, deployable: true } }
    - by: tom
      run: check_out
      record: laptop
      input: { person: ann, checked_out_on: 2026-02-27, due_on: 2026-03-20, status: on_trial, note: For the fair }
      expect: { checked_out_on: 2026-02-27, due_on: 2026-03-20, status: on_trial, handover_note: For the fair }
    - { by: tom, run: check_out, record: dock, input: { person: ann }, expect: { checked_out_on: today, due_on: null, status: ready } }

  S5 Only deployable labels are offered and taken:
    - { by: tom, choices: asset.check_out.status, record: laptop, expect: [ready] }
    - { by: tom, run: check_out, record: laptop, input: { person: ann, status: broken }, error: BAD_VALUE, field: status }

  S5 A return date before the check-out is refused:
    - { by: tom, run: check_out, record: laptop, input: { person: ann, due_on: 2026-03-01 }, error: DUE_TOO_EARLY }

  S5 A setting makes the note mandatory:
    - { by: ada, update: settings, values: { note_required: true } }
    - { by: tom, run: check_out, record: laptop, input: { person: ann }, error: NOTE_REQUIRED }
    - { by: tom, run: check_out, record: laptop, input: { person: ann, note: New starter } }

  S7 An asset takes its holder's location:
    - { by: tom, run: check_out, record: laptop, input: { person: ann }, expect: { location: office, home: store } }
    - { by: tom, run: check_out, record: dock, input: { parent: laptop }, expect: { location: office } }

  S7 It stays where it is when the holder has no location:
    - { by: tom, run: check_out, record: laptop, input: { person: bob }, expect: { location: store } }

  S7 Sending an asset to a location moves all that is attached to it:
    - { by: mia, create: asset, as: drive, values: { model: hub, status: ready, home: store } }
    - { by: tom, run: check_out, record: drive, input: { parent: dock } }
    - { by: tom, run: check_out, record: dock, input: { parent: laptop } }
    - { by: tom, run: check_out, record: laptop, input: { site: lab }, expect: { location: lab } }
    - { by: tom, read: dock, expect: { location: lab, parent: laptop } }
    - { by: tom, read: drive, expect: { location: lab, parent: dock } }

  S9 Check-in clears the holder and the return date, and sends the asset home:
    - { by: tom, run: check_out, record: laptop, input: { person: ann, due_on: 2026-03-20 } }
    - { by: tom, run: check_in, record: laptop, expect: { custody: available, holder: null, due_on: null, location: store } }

  S9 Check-in can name another location and label:
    - { by: tom, run: check_out, record: laptop, input: { site: office } }
    - by: tom
      run: check_in
      record: laptop
      input: { location: lab, status: broken }
      expect: { site: null, location: lab, home: store, status: broken }

  S9 An asset that nobody holds cannot be checked in:
    - { by: tom, run: check_in, record: laptop, error: WRONG_STATE }

  A new home moves an asset only while it is in store:
    - { by: mia, update: dock, values: { home: lab }, expect: { location: lab } }
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { by: mia, update: laptop, values: { home: lab }, expect: { location: office } }

  An asset that is out, or holds another, cannot be deleted:
    - { by: tom, run: check_out, record: laptop, input: { person: ann } }
    - { by: mia, delete: laptop, error: STILL_OUT }
    - { by: tom, run: check_in, record: laptop }
    - { by: tom, run: check_out, record: dock, input: { parent: laptop } }
    - { by: mia, delete: laptop, error: IN_USE }

  Nothing is checked out to someone who has left:
    - { by: ada, update: bob, values: { active: false } }
    - { by: tom, run: check_out, record: laptop, input: { person: bob }, error: BAD_VALUE, field: person }
