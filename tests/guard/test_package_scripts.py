import json

import pytest


def define(folder, **scripts):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "package.json").write_text(json.dumps({"scripts": scripts}))


@pytest.mark.parametrize(
    "body", ["vercel", "tsc && aws s3 cp dist s3://b", "npm run x", "rm -rf ~", "git reset --hard"]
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
