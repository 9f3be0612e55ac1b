"""One made-up event for each kind of prompt, as the client would send it."""

from bellhop.client.event import Event

PUSH_RULE = {
    "type": "addRules",
    "behavior": "allow",
    "destination": "localSettings",
    "rules": [{"toolName": "Bash", "ruleContent": "git push *"}],
}
EDIT = {"file_path": "greet.py", "old_string": 'print("hello")', "new_string": 'print("goodbye")'}
DATABASE = {
    "question": "Which database should we use?",
    "options": [
        {"label": "Postgres", "description": "Runs as a server", "preview": "postgres://db/shop"},
        {"label": "SQLite", "description": "One file", "preview": "sqlite:///shop.db"},
    ],
}
CHECKS = {
    "question": "Which checks should run?",
    "options": [
        {"label": "Lint", "description": "Style checks"},
        {"label": "Tests, slow", "description": "The whole suite"},
    ],
    "multiSelect": True,
}
PLAN = "1. Edit greet.py\n2. Run the tests"
LAST_WORDS = "The tests pass. Nothing is committed yet."

SAMPLE_PROMPTS = {
    "permission": Event(
        {
            "tool_name": "Bash",
            "tool_input": {"command": "git push origin main"},
            "permission_suggestions": [PUSH_RULE],
        }
    ),
    "edit": Event({"tool_name": "Edit", "tool_input": EDIT}),
    "question": Event(
        {"tool_name": "AskUserQuestion", "tool_input": {"questions": [DATABASE, CHECKS]}}
    ),
    "plan": Event({"tool_name": "ExitPlanMode", "tool_input": {"plan": PLAN}}),
    "reply": Event({"hook_event_name": "Stop", "last_assistant_message": LAST_WORDS}),
}
