# Parcelwing, its customers and its competitors are all fictional.
model: claude-sonnet-5-6
instructions: You help the sales team of Parcelwing, which sells route planning to delivery fleets.
sources: [/skills/]
disclosure: progressive

labels:
  crm: [get_account, update_account]
