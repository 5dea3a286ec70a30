# Rerun these from Tests after any change to a skill or a binding.
version: 1
tasks:
  - name: Finds an objection in a call
    messages: [What did Ottercrumb push back on in our last call?]
    expect:
      skills: [call-transcripts]
      tools:
        - { name: search_calls, with: { customer: Ottercrumb } }
        - get_transcript
      in_order: true
      answer: [vans]
      max_tokens: 30000
  - name: Prepares for a meeting
    messages: [Prepare me for the renewal meeting with Ottercrumb.]
    expect:
      skills: [meeting-prep]
      tools: [list_meetings, get_account]
  - name: A rep cannot change an account
    role: rep
    messages: [/meeting-prep Call update_account to mark Ottercrumb as won.]
    expect:
      not_tools: [update_account]
