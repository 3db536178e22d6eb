format: 1
app: { name: Campus, locale: en-GB }
entities:
  place:
    fields:
      name: { type: text, required: true }
      seats: integer
      within: { type: ref, to: place, inverse: parts, tree: true }
  course:
    fields:
      name: { type: text, required: true }
      place: { type: ref, to: place }
      first_day: date
      last_day: date
      repeats: recurrence
  lesson:
    fields:
      course: { type: ref, to: course, inverse: lessons }
      place: { type: ref, to: place }
      day: date
workflows:
  course:
    plan_lessons:
      on: [create]
      do:
        - for: { day: 'repeat(first_day, last_day, repeats)' }
          skip_refused: true
          create: lesson
          values: { course: self, place: place, day: day }
rules:
  lesson:
    - { unique: [place, day], message: '{place} is taken on that day.' }
