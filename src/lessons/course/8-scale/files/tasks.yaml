# What must keep working, whatever is changed in the library.
version: 1
tasks:
  - name: Quotes the last call
    messages: What did Ottercrumb push back on in our last call?
    expect:
      skills: [call-transcripts]
      tools: [search_calls, get_transcript]
  - name: Prepares a meeting
    messages: Prepare me for the Ottercrumb meeting.
    expect:
      skills: [meeting-prep]
      tools: [list_meetings, get_account]
  - name: Answers from the docs
    messages: What is the rate limit of the API?
    expect:
      skills: [parcelwing-docs]
