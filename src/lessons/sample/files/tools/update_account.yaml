description: Change the stage of a customer's account in the CRM.
input_schema:
  type: object
  properties:
    customer: { type: string }
    stage: { type: string, enum: [evaluating, negotiating, won, lost] }
  required: [customer, stage]
result: Account updated.
