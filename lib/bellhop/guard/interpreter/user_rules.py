"""Lays the user's own rules over what the built-in ones found in a call."""

from bellhop.guard import rules
from bellhop.guard.programs import index
from bellhop.guard.rulekit.call import Call
from bellhop.guard.verdict import Verdict

# An allow rule names a command. It does not vouch for what is unseen, nor for all that `*` can match.
NEVER_ALLOWED = (rules.UNACCOUNTED, rules.UNKNOWN_VALUE)
ALLOWED_ONLY_EXACTLY = (rules.READ_OUTSIDE, rules.WRITE_OUTSIDE, rules.STEERING_VARIABLE)


def apply(call: Call) -> None:
    policy = call.context.policy
    written = " ".join(call.argv)
    # The other spellings see through `/usr/bin/pip3` and `git -C x`.
    names = (call.name, index.usual_name(call.name))
    spellings = (
        written,
        *(" ".join([name, *call.argv[1:]]) for name in names),
        " ".join([call.title, *call.args]),
    )
    if objection := policy.objection(call.part, "Bash", *spellings):
        call.findings.append(objection)
    elif approval := policy.approval(call.part, "Bash", written):
        kept = (
            NEVER_ALLOWED
            if policy.allows_exactly(written)
            else NEVER_ALLOWED + ALLOWED_ONLY_EXACTLY
        )
        lifted = (Verdict.UNKNOWN, Verdict.RISKY)
        remaining = [
            found for found in call.findings if found.verdict not in lifted or found.rule in kept
        ]
        if len(remaining) < len(call.findings):
            call.findings = [approval, *remaining]
