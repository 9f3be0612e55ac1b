"""Deny and ask rules match a command by its meaning. Allow rules match its text."""

import fnmatch
import random

import pytest

from bellhop.guard.policy import wildcards
from bellhop.guard.policy.command_rules import CommandPattern, CommandRules, CommandWords, readings
from bellhop.guard.policy.sources import StoredRule
from bellhop.guard.policy.user_rule import UserRule
from bellhop.guard.verdict import Verdict
from tests.support import configure


@pytest.mark.parametrize(
    ("rule", "command"),
    [
        ("git push --force *", "git push origin main -f"),
        ("git push --force *", "git push -uf origin main"),
        ("git push --force *", "git -C src --no-pager push origin +main"),
        ("git push -f *", "git push origin --force"),
        ("git push -f origin main", "git push origin main --force"),
        ("git push * --force", "git push -f origin main"),
        ("git push origin main *", "git push -u origin main"),
        ("git push origin main *", "git push origin +main"),
        ("git push --delete *", "git push origin :old"),
        ("git reset --hard *", "git reset HEAD~1 --har"),
        ("git commit --no-verify *", "git commit -anm fix"),
        ("git branch -D *", "git branch --force --delete old"),
        ("git clean -fd *", "git clean -xdf"),
        ("git add -A *", "git stage --all"),
        ("rm -rf *", "rm src -f -R"),
        ("rm -rf *", "/bin/rm --recursive --force src"),
        ("rm -rf build", "rm -fr build"),
        ("npm install -g *", "npm i left-pad --global"),
        ("npm install *", "npm --silent i left-pad"),
        ("kubectl delete -n prod *", "kubectl --namespace=prod delete pod web"),
        ("kubectl delete *", "kubectl -n prod delete pod web"),
        ("kubectl --context prod *", "kubectl get pods --context=prod"),
        ("curl -X DELETE *", "curl https://example.com --request DELETE"),
        ("curl -X DELETE *", "curl -sXDELETE https://example.com"),
        ("find * -delete", "find . -delete -name x"),
        ("terraform apply -auto-approve *", "terraform apply -var a=b --auto-approve"),
        ("docker compose down -v *", "docker compose -f a.yml down --volumes"),
        ("frob deploy --prod *", "frob --region eu deploy site --prod"),
        ("./deploy.sh --prod *", "./deploy.sh site --prod"),
        ("git commit -m 'wip'", 'git commit -m "wip"'),
        ("cat $HOME/.zshrc", "cat ~/.zshrc"),
        ("git push:*", "git push origin"),
        ("Bash(npm run test:*)", "npm run test:unit"),
        ("git push * main", "git push origin HEAD:refs/heads/main"),
        ("git push origin main", "git push -qu origin main"),
        ("make deploy *", "make FLAVOUR=mint test deploy"),
        ("docker compose down *", "docker-compose down"),
        ("npm test *", "npm run test"),
        ("yarn run deploy *", "yarn deploy"),
        ("jest *", "pnpm jest"),
        ("jest *", "npx jest@29 src"),
        ("pip install *", "python -Impip install left-pad"),
        ("scripts/deploy.sh *", "bash scripts/deploy.sh"),
        ("git push *", "git submodule foreach 'git push origin'"),
        ("npm *", "corepack npm install"),
        ("Bash", "ls"),
    ],
)
def test_a_deny_rule_covers_each_spelling(weigh, rule, command):
    configure(guard={"deny": [rule]})
    assert weigh(command).rule == "deny-rule"
    assert weigh(command).label == "denied"


@pytest.mark.parametrize(
    ("rule", "command"),
    [
        ("git branch -D *", "git branch -d old"),
        ("docker *", "npm run docker"),
        ("docker *", "frob --backend docker"),
        ("pnpm run *", "pnpm outdated"),
        ("git push * main", "git push origin main:topic"),
    ],
)
def test_a_deny_rule_leaves_a_look_alike_alone(weigh, rule, command):
    configure(guard={"deny": [rule]})
    assert weigh(command).rule != "deny-rule"


@pytest.mark.parametrize(
    ("rule", "command"),
    [
        ("git push --force *", "git push --force-with-lease origin topic"),
        ("git push --force *", "git push --follow-tags"),
        ("git push --force *", "git commit -m 'git push --force'"),
        ("git push --force-with-lease *", "git push --force origin topic"),
        ("git push --no-verify *", "git push -n"),
        ("git push *", "git --no-pager stash push"),
        ("git push", "git push origin topic"),
        ("git push origin main *", "git push origin topic"),
        ("git commit --amend *", "git commit -am fix"),
        ("git commit -n *", "git commit -m -n"),
        ("git commit -n *", "git commit -mnothing"),
        ("rm -rf *", "rm -f -- -r"),
        ("kubectl delete --force *", "kubectl delete -f pod.yaml"),
        ("kubectl delete -n prod *", "kubectl delete -n test pod prod"),
        ("find * -delete", "find . -depth -lname x"),
        ("./deploy.sh --prod *", "src/deploy.sh site --prod"),
    ],
)
def test_a_deny_rule_leaves_look_alikes(weigh, rule, command):
    configure(guard={"deny": [rule]})
    assert weigh(command).rule != "deny-rule"


def test_a_call_that_a_deny_rule_may_match_is_not_approved(weigh):
    configure(guard={"deny": ["git push origin main"], "allow": ["git push *"]})
    assert weigh("git push origin $(git branch --show-current)").verdict == Verdict.RISKY
    assert weigh("git push origin topic").verdict == Verdict.ROUTINE


@pytest.mark.parametrize(
    ("command", "is_approved"),
    [
        ("git --no-pager push origin topic", True),
        ("git -C src push origin topic", True),
        ("git -C ../other push origin topic", False),
        ("git -c core.sshCommand=x push origin topic", False),
        ("git --git-dir=../other/.git push origin topic", False),
        ("kubectl --context prod apply -f a.yml", False),
        ("git push topic origin", False),
    ],
)
def test_an_allow_rule_sees_only_through_harmless_options(weigh, command, is_approved):
    configure(guard={"allow": ["git push origin *", "kubectl apply *"]})
    assert (weigh(command).verdict == Verdict.ROUTINE) == is_approved


def test_an_allow_rule_covers_the_wrapped_program_that_it_spells_out(weigh):
    configure(guard={"allow": ["timeout 60 frob *", "nice *", "echo git push"]})
    assert weigh("timeout 60 frob --all").verdict == Verdict.ROUTINE
    assert weigh("nice frob").verdict == Verdict.UNKNOWN
    assert weigh("echo git push; git push").verdict == Verdict.RISKY


def monitor(weigh, command):
    return weigh(command, tool="Monitor").rule


def test_command_rules_cover_monitor(weigh):
    configure(guard={"deny": ["Bash(npm *)", "Monitor(tail *)"], "allow": ["frob *"]})
    assert monitor(weigh, "ls; npm test") == monitor(weigh, "ls; tail README.md") == "deny-rule"
    assert monitor(weigh, "frob") == "allow-rule"
    assert weigh("tail README.md").rule == "read"
    configure(guard={"deny": ["Monitor"]})
    assert monitor(weigh, "ls") == "deny-rule"


@pytest.mark.parametrize(
    "text",
    [
        "npm test",
        "Set-Location web; npm.cmd test",
        "if ($ok) { npm test }",
        "Get-Date | Out-Null && NPM test",
        '$out = & "C:\\Program Files\\nodejs\\npm.exe" test',
        'Write-Host "result: $(npm test)"',
        "Invoke-Expression 'npm test'",
        "Start-Process -FilePath npm -ArgumentList test",
        "git push origin `\n main -f",
        "Get-Content .\\docs\\index.md",
        "Remove-Item -Recurse src",
    ],
)
def test_deny_rules_apply_to_each_command_in_powershell(weigh, text):
    denied = ["npm *", "git push --force *", "Read(docs/**)", "PowerShell(Remove-Item *)"]
    configure(guard={"deny": denied})
    assert weigh(text, tool="PowerShell").rule == "deny-rule"


@pytest.mark.parametrize("text", ["ls", "Write-Host 'a; npm test' # npm test", "'", "((("])
def test_powershell_is_never_approved(weigh, text):
    configure(guard={"deny": ["npm *"], "allow": ["*", "PowerShell", "PowerShell(*)"]})
    assert weigh(text, tool="PowerShell").verdict == Verdict.RISKY


def test_wildcards_agree_with_fnmatch():
    chance = random.Random(1)
    for _ in range(5000):
        pattern = "".join(chance.choices("ab* /", k=chance.randrange(7)))
        text = "".join(chance.choices("ab /", k=chance.randrange(7)))
        assert wildcards.matches(pattern, text) == fnmatch.fnmatchcase(text, pattern)


WORDS = """git npm rm push i install origin main +main :old x a* * *n -f --force -rf -n --a=b --
    FOO=1 ./x /bin/rm pip3 'a "b c" ~/x x:* Read( Bash( ) é mcp__ $X | > \\ [a . /""".split()


def test_no_rule_is_lost_by_being_filed_under_a_word():
    chance = random.Random(1)
    for _ in range(100):
        texts = [" ".join(chance.choices(WORDS[:22], k=chance.randint(1, 3))) for _ in range(30)]
        book = CommandRules()
        patterns = []
        for rule in (UserRule(StoredRule("deny", text, "", "")) for text in texts):
            book.add(rule)
            patterns += [CommandPattern(rule, text) for text in readings(rule)]
        argv = chance.choices(WORDS[:3] + WORDS[19:22]) + chance.choices(WORDS[:19], k=3)
        command = CommandWords(argv[: chance.randint(1, 4)], [], argv[1:])
        found = {pattern.rule for pattern in book.candidates(command)}
        assert {pattern.rule for pattern in patterns if pattern.guards(command)} <= found


def test_no_text_in_a_rule_gets_in_the_way_of_a_block(weigh):
    chance = random.Random(2)
    for _ in range(100):
        text = chance.choice(["", " "]).join(chance.choices(WORDS, k=chance.randint(1, 4)))
        text = chance.choice(["{}", "{}", "Read({})", "Bash({})", "WebFetch({})"]).format(text)
        configure(guard={"allow": [text], "deny": [text, "Read(docs/*)"]})
        assert weigh("cat docs/index.md").rule == "deny-rule", text
        assert "unaccounted" not in [found.rule for found in weigh("git push -f; ls x").findings]
