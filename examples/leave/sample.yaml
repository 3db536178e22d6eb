# Made-up people and leave. Dates count from the Monday of the clock's week, so they fall alike on any day of the year.
people:
  erin: { name: Erin Gallagher, roles: [employee] }
  marta: { name: Marta Silva, roles: [approver] }
  omar: { name: Omar Haddad, roles: [hr] }
  helen: { name: Helen Whitaker, roles: [hr_manager] }
  david: { name: David Okoye, roles: [approver] }
  tomasz: { name: Tomasz Nowak, roles: [employee] }
  aisha: { name: Aisha Rahman, roles: [employee] }
  noah: { name: Noah Fischer, roles: [employee] }

setup:
  # The company, as it was set up when this leave year began.
  - { at: monday -20 weeks 09:00 }
  - { by: helen, create: policy, values: { backdating_role: hr, forbid_self_approval: true } }
  - by: helen
    create: leave_period
    as: last_year
    values: { name: Last leave year, starts_on: monday -364 days, ends_on: monday -1 days }
  - by: helen
    create: leave_period
    as: this_year
    values: { name: This leave year, starts_on: monday, ends_on: monday +363 days }
  - by: helen
    create: holiday_list
    as: office
    values: { name: Office, holidays: [{ name: Founders' Day, falls_on: monday +77 days }, { name: Company day off, falls_on: monday +165 days }, { name: Volunteering day, falls_on: monday +238 days }] }
  - by: helen
    create: block_list
    as: launch
    values: { name: Product launch, blocked_days: [{ reason: Launch day, falls_on: monday +183 days }, { reason: Day after the launch, falls_on: monday +184 days }], exemptions: [{ person: helen }] }
  - by: helen
    create: department
    as: company
    values: { name: Head office, approvers: [{ approver: helen }, { approver: omar, position: 2 }] }
  - by: helen
    create: department
    as: product
    values: { name: Product, parent: company, block_list: launch, approvers: [{ approver: marta }] }
  - by: helen
    create: department
    as: support
    values: { name: Customer support, parent: company, approvers: [{ approver: david }] }
  - by: helen
    create: leave_type
    as: annual
    values: { name: Annual leave, max_consecutive: 15, max_per_period: 30, carries_over: true, max_carried: 5, carried_last_for: 90 }
  - { by: helen, create: leave_type, as: sick, values: { name: Sick leave, allow_negative: true } }
  - by: helen
    create: leave_type
    as: study
    values: { name: Study leave, max_consecutive: 3, accrual: monthly, rounding: half }
  - { by: helen, create: leave_type, as: unpaid, values: { name: Unpaid leave, unpaid: true, counts_holidays: true } }
  - { by: helen, update: erin, values: { department: product, holiday_list: office, joined_on: -170 weeks } }
  - { by: helen, update: tomasz, values: { department: product, holiday_list: office, joined_on: -95 weeks } }
  - { by: helen, update: aisha, values: { department: support, holiday_list: office, joined_on: -240 weeks } }
  - by: helen
    update: marta
    values: { department: product, holiday_list: office, joined_on: -310 weeks, leave_approver: helen }
  - by: helen
    update: david
    values: { department: support, holiday_list: office, joined_on: -205 weeks, leave_approver: helen }
  - { by: helen, update: omar, values: { department: company, holiday_list: office, joined_on: -130 weeks } }
  - by: helen
    update: helen
    values: { department: company, holiday_list: office, joined_on: -420 weeks, leave_approver: omar }

  # Allocations. Last year's hold only the days that were left.
  - by: omar
    create: allocation
    as: erin_before
    values: { employee: erin, leave_type: annual, period: last_year, new_days: 7 }
  - { by: omar, run: submit, record: erin_before }
  - by: omar
    create: allocation
    as: aisha_before
    values: { employee: aisha, leave_type: annual, period: last_year, new_days: 3 }
  - { by: omar, run: submit, record: aisha_before }
  - by: omar
    create: allocation
    as: erin_annual
    values: { employee: erin, leave_type: annual, period: this_year, new_days: 25, carry_over: true }
  - { by: omar, run: submit, record: erin_annual }
  - by: omar
    create: allocation
    as: tomasz_annual
    values: { employee: tomasz, leave_type: annual, period: this_year, new_days: 25 }
  - { by: omar, run: submit, record: tomasz_annual }
  - by: omar
    create: allocation
    as: aisha_annual
    values: { employee: aisha, leave_type: annual, period: this_year, new_days: 25, carry_over: true }
  - { by: omar, run: submit, record: aisha_annual }
  - by: omar
    create: allocation
    as: marta_annual
    values: { employee: marta, leave_type: annual, period: this_year, new_days: 28 }
  - { by: omar, run: submit, record: marta_annual }
  - by: omar
    create: allocation
    as: david_annual
    values: { employee: david, leave_type: annual, period: this_year, new_days: 25 }
  - { by: omar, run: submit, record: david_annual }
  - by: omar
    create: allocation
    as: omar_annual
    values: { employee: omar, leave_type: annual, period: this_year, new_days: 25 }
  - { by: omar, run: submit, record: omar_annual }
  - by: omar
    create: allocation
    as: helen_annual
    values: { employee: helen, leave_type: annual, period: this_year, new_days: 28 }
  - { by: omar, run: submit, record: helen_annual }
  - by: omar
    create: allocation
    as: erin_sick
    values: { employee: erin, leave_type: sick, period: this_year, new_days: 10 }
  - { by: omar, run: submit, record: erin_sick }
  - by: omar
    create: allocation
    as: tomasz_sick
    values: { employee: tomasz, leave_type: sick, period: this_year, new_days: 10 }
  - { by: omar, run: submit, record: tomasz_sick }
  - by: omar
    create: allocation
    as: erin_study
    values: { employee: erin, leave_type: study, period: this_year, annual_days: 6 }
  - { by: omar, run: submit, record: erin_study }

  # Leave that has been taken.
  - { at: monday -17 weeks +1 day 10:20 }
  - by: erin
    create: request
    as: coast
    values: { leave_type: annual, starts_on: monday +23 days, ends_on: monday +25 days, reason: A long weekend on the coast }
  - by: aisha
    create: request
    as: wedding
    values: { leave_type: annual, starts_on: monday +66 days, ends_on: monday +71 days, reason: My brother's wedding }
  - { at: monday -16 weeks 14:05 }
  - { by: marta, run: approve, record: coast }
  - { by: marta, run: submit, record: coast }
  - { by: david, run: approve, record: wedding }
  - { by: david, run: submit, record: wedding }
  - { at: monday -11 weeks +3 days 08:40 }
  - { by: omar, create: attendance, values: { employee: tomasz, falls_on: monday +1 days, recorded: absent } }
  - by: omar
    create: request
    as: flu
    values: { employee: tomasz, leave_type: sick, starts_on: monday +1 days, ends_on: monday +2 days, reason: Flu }
  - { by: omar, run: approve, record: flu }
  - { by: omar, run: submit, record: flu }
  - by: marta
    create: request
    as: walk
    values: { leave_type: annual, starts_on: monday +35 days, ends_on: monday +39 days, away_note: Tomasz runs the weekly planning }
  - { by: helen, run: approve, record: walk }
  - { by: helen, run: submit, record: walk }

  # Noah joins, and earns his first share of study leave in proportion.
  - { at: monday -5 weeks 11:15 }
  - { by: omar, update: noah, values: { department: support, holiday_list: office, joined_on: today } }
  - by: omar
    create: allocation
    as: noah_annual
    values: { employee: noah, leave_type: annual, period: this_year, starts_on: today, new_days: 18 }
  - { by: omar, run: submit, record: noah_annual }
  - by: omar
    create: allocation
    as: noah_study
    values: { employee: noah, leave_type: study, period: this_year, starts_on: today, annual_days: 12 }
  - { by: omar, run: submit, record: noah_study }
  - { by: omar, run: resize, record: david_annual, input: { new_days: 27 } }
  - by: erin
    create: request
    as: dentist
    values: { leave_type: annual, starts_on: monday +10 days, ends_on: monday +10 days, half_day_on: monday +10 days, reason: Dentist }
  - by: erin
    create: request
    as: city
    values: { leave_type: annual, starts_on: monday +49 days, ends_on: monday +51 days, reason: City trip }
  - by: tomasz
    create: request
    as: move
    values: { leave_type: annual, starts_on: monday +35 days, ends_on: monday +43 days, reason: Moving house, away_note: Erin covers the release }
  - by: aisha
    create: request
    as: festival
    values: { leave_type: annual, starts_on: monday +42 days, ends_on: monday +46 days, reason: Music festival }
  - by: david
    create: request
    as: family
    values: { leave_type: annual, starts_on: monday +42 days, ends_on: monday +46 days, away_note: Aisha leads the team this week }
  - { at: monday -4 weeks +1 day 16:30 }
  - { by: marta, run: approve, record: dentist }
  - { by: marta, run: submit, record: dentist }
  - { by: marta, run: approve, record: city }
  - { by: marta, run: submit, record: city }
  - { by: marta, run: approve, record: move }
  - { by: marta, run: submit, record: move }
  - { by: helen, run: approve, record: family }
  - { by: helen, run: submit, record: family }
  - { by: david, run: reject, record: festival, input: { note: I am away that week. Would the next one do? } }
  - { by: david, run: submit, record: festival }

  # Plans change, and new requests wait for a decision.
  - { at: monday -1 weeks +2 days 09:45 }
  - { by: marta, run: cancel, record: city }
  - by: erin
    create: request
    as: city_again
    values: { leave_type: annual, starts_on: monday +30 days, ends_on: monday +35 days, reason: "City trip, a week later", corrects: city, away_note: Ask Tomasz }
  - { by: marta, run: approve, record: city_again }
  - { by: marta, run: submit, record: city_again }
  - by: erin
    create: request
    as: exam
    values: { leave_type: study, starts_on: monday +45 days, ends_on: monday +45 days, reason: Accessibility exam }
  - { by: marta, run: approve, record: exam }
  - { by: noah, create: request, as: visit, values: { leave_type: annual, starts_on: monday +3 days, ends_on: monday +4 days } }
  - { by: omar, run: approve, record: visit }
  - { by: omar, run: submit, record: visit }
  - { by: helen, create: request, as: break, values: { leave_type: annual, starts_on: monday +9 days, ends_on: monday +11 days } }
  - { by: omar, run: approve, record: break }
  - { by: omar, run: submit, record: break }
  - { by: marta, create: request, values: { leave_type: annual, starts_on: monday +17 days, ends_on: monday +18 days } }
  - by: erin
    create: request
    values: { leave_type: annual, starts_on: monday +77 days, ends_on: monday +88 days, reason: Two weeks with my parents }
  - by: tomasz
    create: request
    confirm: true
    values: { leave_type: annual, starts_on: monday +49 days, ends_on: monday +51 days, reason: My daughter's school trip }
  - by: aisha
    create: request
    values: { leave_type: annual, starts_on: monday +21 days, ends_on: monday +25 days, reason: Visiting friends }
  - by: noah
    create: request
    values: { leave_type: unpaid, starts_on: monday +66 days, ends_on: monday +71 days, reason: A trip booked before I joined }
  - by: omar
    create: request
    values: { leave_type: annual, starts_on: monday +56 days, ends_on: monday +60 days }
  - by: helen
    create: request
    values: { leave_type: annual, starts_on: monday +91 days, ends_on: monday +93 days }
  - { by: omar, create: attendance, values: { employee: erin, recorded: present } }
  - { by: omar, create: paid_period, values: { employee: erin, starts_on: monday -28 days, ends_on: monday -1 days } }
  - { by: omar, create: attendance, values: { employee: aisha, recorded: present } }
  - by: omar
    create: paid_period
    values: { employee: aisha, starts_on: monday -28 days, ends_on: monday -1 days }
  - { by: omar, create: attendance, values: { employee: noah, recorded: present } }
  - { by: omar, create: paid_period, values: { employee: noah, starts_on: monday -28 days, ends_on: monday -1 days } }
  - by: omar
    create: allocation
    values: { employee: aisha, leave_type: study, period: this_year, annual_days: 6 }
  - { at: now }
