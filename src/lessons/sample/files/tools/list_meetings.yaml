description: List the upcoming meetings with a customer.
input_schema:
  type: object
  properties:
    customer: { type: string }
  required: [customer]
cases:
  - when: { customer: Ottercrumb }
    result:
      - when: 2027-01-12 10:00
        title: Renewal
        attendees: [Maren (head of logistics), Pax (finance director)]
  - when: { customer: Inkwhistle }
    result:
      - when: 2027-01-14 15:30
        title: Pilot planning
        attendees: [Idris (owner)]
result: No upcoming meetings with that customer.
