# A Monday. Good Friday is 3 April and Easter Monday is 6 April.
now: 2026-03-02 09:00
people:
  hana: { roles: [hr_manager] }
  hugo: { roles: [hr] }
  mia: { roles: [approver] }
  max: { roles: [approver] }
  ann: { roles: [employee], leave_approver: mia }
  bob: { roles: [employee] }
setup:
  - by: hugo
    create: holiday_list
    as: office
    values:
      name: Office
      holidays: [{ name: Good Friday, falls_on: 2026-04-03 }, { name: Easter Monday, falls_on: 2026-04-06 }]
  - { by: hugo, create: department, as: sales, values: { name: Sales, approvers: [{ approver: max }] } }
  - { by: hugo, update: ann, values: { department: sales, holiday_list: office } }
  - { by: hugo, update: bob, values: { department: sales } }
  - { by: hugo, create: leave_period, as: y2025, values: { name: Year 2025, starts_on: 2025-01-01, ends_on: 2025-12-31 } }
  - { by: hugo, create: leave_period, as: y2026, values: { name: Year 2026, starts_on: 2026-01-01, ends_on: 2026-12-31 } }
  - { by: hugo, create: leave_type, as: annual, values: { name: Annual leave } }
  - { by: hugo, create: leave_type, as: sick, values: { name: Sick leave, allow_negative: true } }
  - { by: hugo, create: leave_type, as: unpaid, values: { name: Unpaid leave, unpaid: true } }
  - { by: hugo, create: allocation, as: ann_days, values: { employee: ann, leave_type: annual, period: y2026, new_days: 10 } }
  - { by: hugo, run: submit, record: ann_days }
