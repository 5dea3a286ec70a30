description: Get the transcript of one recorded call.
input_schema:
  type: object
  properties:
    call_id: { type: string, description: An id from search_calls }
  required: [call_id]
cases:
  - when: { call_id: call-41 }
    result: |
      [02:10] Maren (Ottercrumb): The routes are good. Bread is on the shelves by six now.
      [07:45] Maren (Ottercrumb): But we pay for forty vans all year, and twelve stand still from January to April.
      [08:30] Theo (Parcelwing): That's fair. What would make renewing easy?
      [09:05] Maren (Ottercrumb): A bill that follows the season. RouteGoblin has been calling.
      [22:40] Theo (Parcelwing): I'll bring new terms to our meeting on 12 January.
  - when: { call_id: call-28 }
    result: |
      [03:20] Maren (Ottercrumb): Late deliveries are down by a third since June.
      [11:00] Maren (Ottercrumb): The north depot still prints its routes on paper.
      [14:10] Theo (Parcelwing): We'll run a training morning there in November.
  - when: { call_id: call-39 }
    result: |
      [05:15] Idris (Inkwhistle): We tried a route app before. The drivers hated it.
      [18:50] Idris (Inkwhistle): If one shop's drivers like it, I can sell it to the other eight.
      [29:30] Theo (Parcelwing): I'll send a pilot plan this week.
error: There is no call with that id.
