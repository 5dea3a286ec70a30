# A sample. Parcelwing, its customers and its competitors are all fictional.
name: Sales assistant
model: claude-sonnet-5-6
instructions: >-
  You help the sales team of Parcelwing, which sells route planning to delivery fleets.
  Be brief, and say where each fact came from.

# A label stands for several tools, wherever a skill binds it.
labels:
  crm: [get_account, update_account]

# A role filters tools, whatever a skill asks for.
roles:
  rep: { deny: [update_account] }
  manager: {}
role: rep
