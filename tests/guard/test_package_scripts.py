import json

import pytest


def define(folder, **scripts):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "package.json").write_text(json.dumps({"scripts": scripts}))


@pytest.mark.parametrize(
    "body",
    ["vercel", "tsc && aws s3 cp dist s3://b", "npm run x", "rm ~/.zshrc", "git reset --hard"],
)
def test_a_routine_name_does_not_hide_what_a_script_does(weigh, project, body):
    define(project, build=body, x="gh-pages -d dist", test="jest", posttest=body)
    assert weigh("npm run build").rule == weigh("npm test").rule == "risky-script"


@pytest.mark.parametrize(
    "body", ["rimraf dist && tsc", "cross-env NODE_ENV=production webpack", "npm run build"]
)
def test_ordinary_scripts_stay_routine(weigh, project, body):
    define(project, build=body)
    assert weigh("npm run build").rule == "build"


@pytest.mark.parametrize(
    "command", ["pnpm --filter web build", "pnpm -r build", "npm run build -w web", "turbo build"]
)
def test_scripts_of_workspaces(weigh, project, command):
    define(project / "apps/web", build="wrangler deploy")
    assert weigh(command).rule == "risky-script"


@pytest.mark.parametrize("body", ["rm -rf ~", "crontab -r && jest", "npm run inner"])
def test_a_loss_in_a_script_is_asked_about(weigh, project, body):
    define(project, test=body, inner="crontab -r")
    assessment = weigh("npm test")
    assert assessment.label == "destructive"
    assert "the script test runs" in assessment.reason


def test_what_a_script_deletes_reaches_the_checkpoint(weigh, project):
    define(project, build="rm -rf dist notes && tsc")
    assessment = weigh("npm run build")
    paths = {hazard.path for call in assessment.calls for hazard in call.hazards}
    assert assessment.rule == "build"
    assert paths == {str(project / "notes")}


@pytest.mark.parametrize(
    ("body", "rule"),
    [("tsc --build --clean", "build"), ("rm -rf src", "delete"), ("node tidy.js", "delete")],
)
def test_clean_is_routine_only_if_all_of_it_is(weigh, project, body, rule):
    define(project, clean=body)
    assert weigh("npm run clean").rule == rule
    assert weigh("npm run clean -- src").rule == "delete"


def test_a_step_of_a_build_may_create_things_for_production(weigh, project):
    step = "node scripts/create-icons.js --production"
    define(project, build=step, test=step, lint="node scripts/upload-report.js")
    assert weigh("npm run build").rule == "build"
    assert weigh("npm test").rule == weigh("npm run lint").rule == "risky-script"


@pytest.mark.parametrize("body", ["rm -rf ~/Documents && jest", "docker compose down -v && jest"])
def test_a_folder_or_a_volume_that_a_script_would_lose(weigh, project, body):
    define(project, test=body)
    assert weigh("npm test").label == "destructive"


def test_a_script_whose_name_says_nothing_is_judged_by_its_text(weigh, project):
    define(project, tidy="prettier --write .", odd="./odd", seed="tsc", test="cat .env")
    decided = [weigh(f"npm run {name}").rule for name in ("tidy", "odd", "seed", "test")]
    assert decided == ["build", "unknown", "unknown", "risky-script"]


def test_a_script_is_judged_alike_each_time_that_it_runs(weigh, project):
    define(project, tidy="prettier --write .")
    assert weigh("npm run tidy && npm run tidy").rule == "build"


@pytest.mark.parametrize(
    ("denied", "body", "rule"),
    [
        ("git push *", "jest && git push", "deny-rule"),
        ("Read(docs/**)", "cat docs/index.md", "risky-script"),
        ("jest *", "jest", "build"),
        ("rm *", "rm -rf dist && jest", "build"),
        ("Edit(dist/**)", "rm -rf dist/old && jest", "build"),
    ],
)
def test_a_deny_rule_holds_for_a_step_that_is_not_routine(weigh, project, denied, body, rule):
    (project / ".claude").mkdir(exist_ok=True)
    (project / ".claude/bellhop.json").write_text(json.dumps({"guard": {"deny": [denied]}}))
    define(project, test=body)
    assert weigh("npm test").rule == rule


def test_a_manifest_as_windows_saves_it(weigh, project):
    text = json.dumps({"scripts": {"test": "wrangler deploy"}}, indent=1).replace("\n", "\r\n")
    (project / "package.json").write_text(text, encoding="utf-8-sig")
    assert weigh("npm test").rule == "risky-script"


@pytest.mark.parametrize(
    ("file", "content", "command"),
    [
        ("composer.json", {"scripts": {"test": ["phpunit", "git push"]}}, "composer test"),
        ("deno.json", {"tasks": {"build": {"command": "git push"}}}, "deno task build"),
    ],
)
def test_other_manifests(weigh, project, file, content, command):
    (project / file).write_text(json.dumps(content))
    assert weigh(command).rule == "risky-script"


@pytest.mark.parametrize(
    ("body", "label"),
    [
        ('concurrently -n a,b "docker compose down -v" jest', "destructive"),
        ("concurrently npm:wipe jest", "destructive"),
        ("concurrently 'tsc -w' jest", "safe"),
        ("shx rm -rf ../other", "destructive"),
        ("start-server-and-test wipe 3000 jest", "destructive"),
        ("del ../other --force", "risky"),
        ("echo > ~/.zshrc", "risky"),
        ("shx rm -rf dist", "safe"),
        ("""node -e "fs.rmSync('../other', {recursive: true})" """, "destructive"),
        ("""node -e "fs.rmSync('dist', {recursive: true})" """, "safe"),
    ],
)
def test_a_step_behind_a_helper_counts_too(weigh, project, body, label):
    define(project, test=body, wipe="crontab -r")
    assert weigh("npm test").label == label
