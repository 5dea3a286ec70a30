description: Get a customer's account from the CRM.
input_schema:
  type: object
  properties:
    customer: { type: string }
  required: [customer]
cases:
  - when: { customer: Ottercrumb }
    result:
      business: Bakery chain with 40 vans
      plan: Swift
      yearly_value: $16,320
      renews: 2027-02-01
      stage: negotiating
      risks: [Pays for idle vans in winter, Approached by RouteGoblin]
  - when: { customer: Inkwhistle }
    result:
      business: Nine bookshops with 9 vans
      plan: none yet
      stage: evaluating
      risks: [Drivers disliked an earlier app]
error: There is no account with that name.
