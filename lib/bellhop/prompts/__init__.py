"""A prompt is one request, which the terminal, the judge, a dialog or Slack may answer.

`request` lets the first answer win, `forms` says what is asked and what each answer means, and
`ledger` lists what is waiting.
"""
