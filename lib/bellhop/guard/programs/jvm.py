"""Java, Kotlin and Scala tooling."""

from bellhop.guard import intent, tables
from bellhop.guard.access import code, folder, output, project, text
from bellhop.guard.call import Call
from bellhop.guard.options import FLAG
from bellhop.guard.tables import always, builder, tasks

STEERING = ("exec", "jvm", "argline", "agent", "home", "repo", "ext.class", "executable", "url")


def switch(call: Call, assignment: str) -> None:
    if risk := intent.of_switch(*assignment.split("=", 1)):
        call.flag(risk, f"{call.title} {assignment}")


def system_property(call: Call, assignment: str) -> None:
    name = assignment.partition("=")[0].lower()
    if any(word in name for word in STEERING):
        call.flag("steering-variable", name)
    switch(call, assignment)
    project(call, assignment)


def gradle(call: Call) -> None:
    # A build type is no release: assembleRelease only builds.
    built = ("assembleRelease", "bundleRelease", "lintRelease", "testReleaseUnitTest", "spotlessApply")
    call.args = ["build" if word.rpartition(":")[2] in built else word for word in call.args]
    options = {
        "--tests -x --exclude-task --console --configuration --dependency": text,
        "-D -P": system_property,
        "-p --project-dir": folder,
        "-I --init-script -b --build-file": code,
        "--scan": "remote",
    }
    tasks(options)(call)


def maven(call: Call) -> None:
    call.args = [{"dependency:tree": "dependencies", "spotless:apply": "format"}.get(word, word) for word in call.args]
    if any(word.count(":") > 1 and not word.startswith("-") for word in call.args):
        call.flag("install")  # group:plugin:goal fetches the plugin.
    if any(word.startswith("versions:") for word in call.args):
        call.flag("edit")
    options = {"-pl --projects -T": text, "-P": switch, "-D --define": system_property, "-f --file -s --settings": code}
    tasks({**options, "-q -B -am -U -o -e -ntp": FLAG}, default="read")(call)


PROGRAMS = {
    "gradle gradlew": gradle,
    "mvn mvnw": maven,
    "sbt mill lein ant": tasks({"-D": system_property}, default="unknown"),
    "javac kotlinc scalac": builder({"-d": output}),
    "ktlint detekt scalafmt google-java-format checkstyle javap": builder(),
    "java": lambda call: call.flag("read") if call.args == ["-version"] else tables.unknown(call),
    "jshell groovy": always("inline-code"),
    "keytool": always("secret"),
}
