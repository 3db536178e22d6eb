# Sample data: made-up people, companies and tickets, for a firm that sells tills to shops and cafes.
# Each step is taken by its person under the app's rules, so the clocks and the history are true.
people:
  nora: { name: Nora Whitfield, roles: [agent_manager] }
  idris: { name: Idris Bello, roles: [agent] }
  mei: { name: Mei Tanaka, roles: [agent] }
  callum: { name: Callum Reid, roles: [agent] }
  sofia: { name: Sofia Marques, roles: [agent] }
  grace: { name: Grace Okoye, roles: [customer] }
  tom: { name: Tom Pellow, roles: [customer] }
  anika: { name: Anika Rao, roles: [customer] }
  lars: { name: Lars Eide, roles: [customer] }

setup:
  - at: -40 days
  - { by: nora, create: ticket_status, as: fresh, values: { name: New, category: open } }
  - { by: nora, create: ticket_status, as: working, values: { name: In progress, category: open } }
  - { by: nora, create: ticket_status, as: waiting, values: { name: Waiting for customer, category: paused } }
  - { by: nora, create: ticket_status, as: supplier, values: { name: Waiting for supplier, category: paused } }
  - { by: nora, create: ticket_status, as: solved, values: { name: Resolved, category: resolved } }
  - { by: nora, create: ticket_status, as: closed, values: { name: Closed, category: resolved } }
  - { by: nora, create: priority, as: urgent, values: { name: Urgent, meaning: A shop cannot sell. } }
  - { by: nora, create: priority, as: high, values: { name: High, meaning: "Something is broken, but there is a way round." } }
  - { by: nora, create: priority, as: normal, values: { name: Normal, meaning: It can wait a day. } }
  - { by: nora, create: priority, as: low, values: { name: Low, meaning: A wish or a blemish. } }
  - { by: nora, create: ticket_type, as: question, values: { name: Question } }
  - { by: nora, create: ticket_type, as: fault, values: { name: Fault, priority: high } }
  - { by: nora, create: ticket_type, as: outage, values: { name: Outage, priority: urgent } }
  - { by: nora, create: ticket_type, as: idea, values: { name: Idea, priority: low } }
  - by: nora
    create: settings
    values:
      default_priority: normal
      default_type: question
      acknowledgement: Thank you. We have your request and will reply soon.
      new_status: fresh
      replied_status: waiting
      reopened_status: working
      resolved_status: solved
      closed_status: closed
      idle_status: solved
      feedback_required: true
  - { by: nora, create: team, as: support, values: { name: Support, members: [{ agent: idris }, { agent: mei }] } }
  - by: nora
    create: team
    as: hardware
    values: { name: Hardware, routing: lightest_load, members: [{ agent: callum }, { agent: idris }] }
  - { by: nora, create: team, as: billing, values: { name: Billing, members: [{ agent: sofia }] } }

  - { by: nora, create: customer, as: bakery, values: { name: Harbour Lane Bakeries, website: "https://harbourlane.example.com" } }
  - { by: nora, create: customer, as: books, values: { name: Foxglove Books, website: "https://foxglove.example.com" } }
  - { by: nora, create: customer, as: cycles, values: { name: Eide Cycles, website: "https://eide.example.com" } }
  - { by: nora, create: customer, as: garden, values: { name: Millbrook Garden Centre } }
  - by: nora
    create: contact
    as: grace_card
    values: { name: Grace Okoye, email: grace@example.com, login: grace, works_for: [{ customer: bakery, is_manager: true }] }
  - by: nora
    create: contact
    as: tom_card
    values: { name: Tom Pellow, email: tom@example.com, login: tom, works_for: [{ customer: bakery }] }
  - by: nora
    create: contact
    as: anika_card
    values: { name: Anika Rao, email: anika@example.com, login: anika, works_for: [{ customer: books }] }
  - by: nora
    create: contact
    as: lars_card
    values: { name: Lars Eide, email: lars@example.com, login: lars, works_for: [{ customer: cycles, is_manager: true }] }
  - by: nora
    create: contact
    as: ruth_card
    values: { name: Ruth Ainsley, email: ruth@example.com, works_for: [{ customer: garden }] }

  - by: nora
    create: holiday_list
    as: days_off
    values: { name: Office closed, holidays: [{ falls_on: monday -2 weeks, name: Office move }, { falls_on: monday +6 weeks, name: Training day }] }
  - by: nora
    create: sla
    values:
      name: Standard
      is_default: true
      rank: 100
      holiday_list: days_off
      targets:
        - { priority: urgent, reply_minutes: 60, resolve_minutes: 240 }
        - { priority: high, reply_minutes: 120, resolve_minutes: 960 }
        - { priority: normal, reply_minutes: 480, resolve_minutes: 1440 }
        - { priority: low, reply_minutes: 960, resolve_minutes: 4800 }
      working_hours:
        - { weekday: 1, opens: "09:00", closes: "17:00" }
        - { weekday: 2, opens: "09:00", closes: "17:00" }
        - { weekday: 3, opens: "09:00", closes: "17:00" }
        - { weekday: 4, opens: "09:00", closes: "17:00" }
        - { weekday: 5, opens: "09:00", closes: "17:00" }
  - by: nora
    create: sla
    values:
      name: Seven-day cover
      rank: 10
      conditions: [{ customer: bakery }, { kind: outage }]
      targets:
        - { priority: urgent, reply_minutes: 30, resolve_minutes: 240 }
        - { priority: high, reply_minutes: 120, resolve_minutes: 1680 }
      working_hours:
        - { weekday: 1, opens: "06:00", closes: "20:00" }
        - { weekday: 2, opens: "06:00", closes: "20:00" }
        - { weekday: 3, opens: "06:00", closes: "20:00" }
        - { weekday: 4, opens: "06:00", closes: "20:00" }
        - { weekday: 5, opens: "06:00", closes: "20:00" }
        - { weekday: 6, opens: "06:00", closes: "20:00" }
        - { weekday: 7, opens: "06:00", closes: "20:00" }

  - at: today -24 days 09:10
  - by: tom
    create: ticket
    as: cards
    values: { subject: Card payments fail at the Quay shop, kind: outage, description: Every card is declined since we opened. }
  - { by: nora, run: transfer, record: cards, input: { team: support } }

  - at: today -24 days 09:25
  - { by: idris, run: reply, record: cards, input: { message: Please restart the reader. Its certificate has been renewed. } }

  - at: today -24 days 10:05
  - { by: tom, run: mark_solved, record: cards, input: { rating: 5, feedback: Back before the lunch rush. } }
  - by: anika
    create: ticket
    as: vat
    values: { subject: "How do I set zero VAT on books?", description: Maps and books are charged at 20%. }
  - { by: nora, run: transfer, record: vat, input: { team: support } }

  - at: today -24 days 14:00
  - { by: mei, run: reply, record: vat, input: { message: "Open Products, then Tax groups, and choose Zero rate." } }

  - at: today -23 days 11:00
  - { by: anika, run: mark_solved, record: vat, input: { rating: 4, feedback: "Clear, thank you." } }

  - at: today -19 days 11:00
  - by: lars
    create: ticket
    as: twice
    values: { subject: Charged twice this month, description: Two payments of 59.00 left our account. }
  - { by: nora, run: transfer, record: twice, input: { team: billing } }

  - at: today -19 days 15:00
  - { by: sofia, run: reply, record: twice, input: { message: I am sorry. The second one is being refunded. } }
  - by: mei
    create: ticket
    as: scales
    values: { subject: Scales show the wrong weight, kind: fault, contact: ruth_card, channel: phone, description: Bird seed comes out 200 g heavy. }
  - { by: nora, run: transfer, record: scales, input: { team: hardware } }

  - at: today -18 days 10:00
  - { by: sofia, run: resolve, record: twice }

  - at: today -13 days 10:00
  - { by: callum, run: reply, record: scales, input: { message: Hold Zero for five seconds with the tray empty. } }
  - by: tom
    create: ticket
    as: drawer
    values: { subject: Cash drawer sticks, kind: fault, description: It opens only with the key. }
  - { by: nora, run: transfer, record: drawer, input: { team: hardware } }

  - at: today -13 days 11:00
  - { by: idris, run: reply, record: drawer, input: { message: A new drawer is on its way. } }

  - at: today -12 days 10:00
  - { by: callum, run: resolve, record: scales }
  - by: anika
    create: ticket
    as: vouchers
    values: { subject: Gift vouchers with our own design, kind: idea, description: We would like our fox on them. }
  - { by: nora, run: transfer, record: vouchers, input: { team: support } }

  - at: today -12 days 15:00
  - { by: idris, run: reply, record: vouchers, input: { message: "Could you send the artwork?" } }
  - by: lars
    create: ticket
    as: stock
    values: { subject: Stock counts differ between till and web shop, kind: fault, description: Inner tubes show 14 on the till and 9 online. }
  - { by: nora, run: transfer, record: stock, input: { team: support } }

  - at: today -12 days 16:00
  - { by: mei, run: reply, record: stock, input: { message: "Which products are affected?" } }

  - at: today -9 days 10:00
  - { by: tom, run: mark_solved, record: drawer, input: { rating: 3, feedback: "Fine now, but it took four days." } }
  - { by: lars, run: write, record: stock, input: { message: Everything that is sold in packs. } }

  - at: today -9 days 14:00
  - { by: mei, create: comment, values: { ticket: stock, body: "Pack sizes are lost in the nightly sync. I have told the developers. @Idris Bello, does your voucher import use the same job?" } }
  - by: anika
    create: ticket
    as: scanner
    values: { subject: Barcode scanner will not charge, kind: fault, description: The light stays red in the cradle. }
  - { by: nora, run: transfer, record: scanner, input: { team: hardware } }

  - at: today -9 days 15:00
  - { by: callum, run: reply, record: scanner, input: { message: It is under warranty. I have ordered another. } }
  - { by: callum, update: scanner, values: { status: supplier } }

  - at: today -6 days 09:30
  - by: grace
    create: ticket
    as: address
    values: { subject: New address on our invoices, description: Head office is now at 4 Rope Walk. }
  - { by: nora, run: transfer, record: address, input: { team: billing } }

  - at: today -6 days 11:00
  - { by: sofia, run: reply, record: address, input: { message: "Done, and I have sent the last invoice again." } }
  - { by: sofia, run: resolve, record: address }
  - by: tom
    create: ticket
    as: receipts
    values: { subject: Receipts print faintly, kind: fault, description: Customers cannot read the total. }
  - { by: nora, run: transfer, record: receipts, input: { team: hardware } }

  - at: today -6 days 12:00
  - { by: callum, run: reply, record: receipts, input: { message: "Could you send a photo of one?" } }

  - at: today -4 days 10:00
  - { by: tom, create: attachment, values: { ticket: receipts, name: Faint receipt, link: "https://files.example.com/receipt.jpg" } }
  - { by: tom, run: write, record: receipts, input: { message: Attached. A new roll made no difference. } }
  - by: grace
    create: ticket
    as: pale
    values: { subject: Pale receipts at the Quay shop, kind: fault, description: Tom may have told you already. }
  - { by: grace, run: write, record: pale, input: { message: The other shops are fine. } }

  - at: today -4 days 12:00
  - { by: callum, create: comment, values: { ticket: receipts, body: Probably the print head. One spare is left. } }
  - { by: callum, run: merge, record: pale, input: { into: receipts } }
  - by: mei
    create: ticket
    as: login
    values: { subject: Logins for Saturday staff, contact: ruth_card, channel: phone, description: Three students start next week. }
  - { by: nora, run: transfer, record: login, input: { team: support } }

  - at: today -4 days 15:00
  - { by: idris, run: reply, record: login, input: { message: "What are their names, and may they give refunds?" } }

  - at: today -3 days 09:30
  - by: lars
    create: ticket
    as: offline
    values: { subject: Till is stuck offline, kind: outage, description: "The internet works, but the till says otherwise." }
  - { by: nora, run: transfer, record: offline, input: { team: support } }

  - at: today -3 days 09:45
  - { by: mei, run: reply, record: offline, input: { message: Its clock was an hour out. Please try now. } }

  - at: today -3 days 11:00
  - { by: lars, run: mark_solved, record: offline, input: { rating: 5, feedback: Quick as ever. } }
  - by: anika
    create: ticket
    as: export
    values: { subject: Sales export for our accountant, description: "She needs last quarter, by tax rate." }
  - { by: nora, run: transfer, record: export, input: { team: support } }

  - at: today -3 days 15:00
  - { by: idris, run: reply, record: export, input: { message: "Reports, then Tax summary, has it." } }
  - by: mei
    create: ticket
    as: display
    values: { subject: Customer display flickers, kind: fault, contact: ruth_card, channel: phone, description: Only on the till by the greenhouse. }
  - { by: nora, run: transfer, record: display, input: { team: hardware } }

  - at: today -2 days 10:00
  - { by: anika, run: write, record: export, input: { message: That gives totals only. She wants each sale. } }
  - by: grace
    create: ticket
    as: allergens
    values: { subject: Allergens on shelf labels, kind: idea, description: We write them by hand today. }
  - { by: nora, run: transfer, record: allergens, input: { team: support } }

  - at: today -2 days 14:00
  - by: lars
    create: ticket
    as: yearly
    values: { subject: "Can we pay yearly?", description: "And is there a discount for it?" }
  - { by: nora, run: transfer, record: yearly, input: { team: billing } }

  - at: today -2 days 16:00
  - { by: sofia, run: reply, record: yearly, input: { message: "Yes, with one month free. Shall I switch you?" } }

  - at: -5 hours
  - by: tom
    create: ticket
    as: tips
    values: { subject: Tips are missing from the daily report, kind: fault, description: "Yesterday shows none, but we took about 40." }
  - { by: nora, run: transfer, record: tips, input: { team: support } }

  - at: -4 hours
  - { by: idris, run: reply, record: tips, input: { message: "I can see it too, and am looking into it." } }
  - { by: idris, update: tips, values: { status: working } }
  - by: anika
    create: ticket
    as: third
    values: { subject: Price of a third till, description: We are opening the upstairs room. }
  - { by: nora, run: transfer, record: third, input: { team: billing } }

  - at: -1 hour
  - by: lars
    create: ticket
    as: refunds
    values: { subject: Refund to a different card, description: The customer has lost the one she paid with. }

  - at: -10 minutes
  - by: grace
    create: ticket
    as: frozen
    values: { subject: Till freezes at the Station shop, kind: outage, description: It stops on the payment screen. }
  - { by: nora, run: transfer, record: frozen, input: { team: hardware } }

  - at: -4 minutes
  - by: public
    create: enquiry
    values: { name: Ruth Amsel, email: ruth@example.com, subject: "Do your tills work on a market stall?", description: We have no mains power there. }

  # This week's and next week's site visits
  - { by: callum, create: visit, values: { purpose: Fit a new cash drawer, customer: bakery, starts: monday 09:00, ends: monday 11:00 } }
  - { by: mei, create: visit, values: { purpose: Train the Saturday staff, customer: books, starts: monday 14:00, ends: monday 16:30 } }
  - { by: callum, create: visit, values: { purpose: Calibrate the scales, customer: garden, starts: monday +1 day 10:00, ends: monday +1 day 12:00 } }
  - { by: idris, create: visit, values: { purpose: Check the network, customer: cycles, starts: monday +2 days 08:30, ends: monday +2 days 10:00 } }
  - { by: callum, create: visit, values: { purpose: Swap the receipt printer, customer: bakery, starts: monday +2 days 13:00, ends: monday +2 days 14:30 } }
  - { by: mei, create: visit, values: { purpose: Help with the stock take, customer: garden, starts: monday +3 days 09:00, ends: monday +3 days 13:00 } }
  - { by: callum, create: visit, values: { purpose: Yearly service, customer: cycles, starts: monday +4 days 11:00, ends: monday +4 days 12:30 } }
  - { by: callum, create: visit, values: { purpose: Replace the frozen till, customer: bakery, ticket: frozen, starts: monday +7 days 09:00, ends: monday +7 days 11:00 } }
  - { by: idris, create: visit, values: { purpose: Survey the upstairs room, customer: books, ticket: third, starts: monday +9 days 15:00, ends: monday +9 days 16:00 } }
