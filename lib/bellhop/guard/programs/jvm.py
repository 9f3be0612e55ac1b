"""Java, Kotlin and Scala tooling."""

from bellhop.guard import rules
from bellhop.guard.rulekit import option_names, tables, task_names
from bellhop.guard.rulekit.access import code, folder, project, text
from bellhop.guard.rulekit.call import Call
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, builder
from bellhop.guard.rulekit.tasks import tasks
from bellhop.guard.rulekit.writes import output

STEERING = ("exec", "jvm", "argline", "agent", "home", "repo", "ext.class", "executable", "url")
ANDROID_BUILDS = ("assemble", "bundle", "compile", "lint", "test")
# What these tasks do, which their own names hide.
PLAIN_NAMES = {
    "spotlessApply": "format",
    "spotless:apply": "format",
    "dependency:tree": "dependencies",
}


def switch(call: Call, assignment: str) -> None:
    if risk := task_names.rule_for_switch(*assignment.split("=", 1)):
        call.flag(risk, f"{call.title} {assignment}")


def system_property(call: Call, assignment: str) -> None:
    name = assignment.partition("=")[0].lower()
    if any(word in name for word in STEERING):
        call.flag(rules.STEERING_VARIABLE, name)
    switch(call, assignment)
    project(call, assignment)
    option_names.check_settings_in(call, assignment)


def gradle(call: Call) -> None:
    call.args = [
        _without_build_type(PLAIN_NAMES.get(word.rpartition(":")[2], word)) for word in call.args
    ]
    options: Options = {
        "--tests -x --exclude-task --console --configuration --dependency": text,
        "-D -P": system_property,
        "-p --project-dir": folder,
        "-I --init-script -b --build-file": code,
        "--scan": rules.REMOTE,
    }
    tasks(options, has_own_clean=True)(call)


def _without_build_type(task: str) -> str:
    """A build type is no release: assembleRelease only builds."""
    name = task.rpartition(":")[2]
    before, _, after = name.partition("Release")
    if name.startswith(ANDROID_BUILDS) and "And" not in before:
        return task.removesuffix(name) + before + after
    return task


def maven(call: Call) -> None:
    call.args = [PLAIN_NAMES.get(word, word) for word in call.args]
    if any(word.count(":") > 1 and not word.startswith("-") for word in call.args):
        call.flag(rules.INSTALL)  # group:plugin:goal fetches the plugin.
    if any(word.startswith("versions:") for word in call.args):
        call.flag(rules.EDIT)
    options: Options = {
        "-pl --projects -T": text,
        "-P": switch,
        "-D --define": system_property,
        "-f --file -s --settings": code,
        "-q -B -am -U -o -e -ntp": FLAG,
    }
    tasks(options, default=rules.READ, has_own_clean=True)(call)


def java(call: Call) -> None:
    if call.args == ["-version"]:
        call.flag(rules.READ)
    else:
        tables.unknown(call)


PROGRAMS = {
    "gradle gradlew": gradle,
    "mvn mvnw": maven,
    "sbt mill lein": tasks({"-D": system_property}, default=rules.UNKNOWN, has_own_clean=True),
    "ant": tasks({"-D": system_property}, default=rules.UNKNOWN),
    "javac kotlinc scalac": builder({"-d -s -h": output, "-sourcepath": project}),
    "ktlint detekt scalafmt google-java-format checkstyle javap": builder(),
    "java": java,
    "jshell groovy": always(rules.INLINE_CODE),
    "keytool": always(rules.SECRET),
}
