"""The kinds of alert, and the headline of each. `{project}` stands for the session's name."""

HEADLINES = {
    "permission": "{project} needs permission",
    "question": "{project} has a question",
    "plan": "{project} has a plan to review",
    "waiting": "{project} needs you",
    "finished": "{project} has finished",
    "failed": "{project} stopped on an error",
    "idle": "{project} is waiting for you",
    "denied": "Auto mode refused a call in {project}",
    "ci_passed": "CI passed for {project}",
    "ci_failed": "CI failed for {project}",
}
# Claude stands still until one of these is answered.
PROMPTS = ("permission", "question", "plan", "waiting")
