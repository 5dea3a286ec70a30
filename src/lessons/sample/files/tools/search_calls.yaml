description: Find a customer's recorded sales calls, newest first.
input_schema:
  type: object
  properties:
    customer: { type: string, description: "The customer's name, such as Ottercrumb" }
  required: [customer]
cases:
  - when: { customer: Ottercrumb }
    result:
      - { id: call-41, date: 2026-12-17, topic: Renewal terms, minutes: 24 }
      - { id: call-28, date: 2026-10-06, topic: Quarterly check-in, minutes: 15 }
  - when: { customer: Inkwhistle }
    result:
      - { id: call-39, date: 2026-12-09, topic: First demo, minutes: 31 }
result: No calls found for that customer.
