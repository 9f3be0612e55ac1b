"""Swift, Xcode and macOS's own tools."""

from bellhop.guard import tables, variables
from bellhop.guard.access import folder, output, project, read, text, write
from bellhop.guard.call import Call, Rule
from bellhop.guard.options import FLAG
from bellhop.guard.tables import always, bare, builder, informer, reader, tool, verbs
from bellhop.shell import values

XCODE_VALUED = "-scheme -target -configuration -destination -sdk -arch -testPlan -only-testing -skip-testing"
XCODE_FLAGS = "-quiet -list -json -version -showsdks -showBuildSettings -showdestinations -skipMacroValidation"
XCODE_ACTIONS = ("build", "test", "analyze", "build-for-testing", "test-without-building")
XCODE_SETTINGS = ("CODE_SIGN", "ONLY_ACTIVE_ARCH=")


def xcodebuild(call: Call) -> None:
    call.args = [word for word in call.args if not word.startswith(("-only-testing:", "-skip-testing:"))]
    paths = {"-project -workspace": project, "-derivedDataPath -resultBundlePath": output}
    arguments = tables.check(call, "build", project, {XCODE_VALUED: text, XCODE_FLAGS: FLAG, **paths})
    if arguments.unlisted:
        call.flag("unclear-option", "one that xcodebuild is not known to take")
    for word in arguments.operands:
        name, equals, value = word.partition("=")
        if equals and not word.startswith(XCODE_SETTINGS):
            variables.check_exported(call, name, value)
        elif not equals and word not in XCODE_ACTIONS:
            call.flag("delete" if word == "clean" else "install", f"xcodebuild {word}")


def xcrun(call: Call) -> None:
    if call.args[:1] in (["--find"], ["-f"], ["--show-sdk-path"], ["--show-sdk-version"]):
        call.flag("read")
    else:
        tables.wrapper({"--sdk": text})(call)


def diskutil(call: Call) -> None:
    action = " ".join(call.args[:2]).lower()
    if action.split()[:1] in (["list"], ["info"]) or action in ("apfs list", "apfs listsnapshots"):
        call.flag("read")
    else:
        erases = ("erase", "zerodisk", "randomdisk", "partition", "reformat", "deletecontainer", "deletevolume")
        call.flag("wipe-disk" if any(word in action for word in erases) else "system", f"diskutil {action}")


def defaults_read(call: Call) -> None:
    """Other applications keep tokens in their preferences."""
    domain = "".join(call.args[:1])
    call.flag(
        "read" if domain.startswith(("com.apple.", "NSGlobalDomain", "-g")) and "/" not in domain else "read-outside"
    )


def networksetup(call: Call) -> None:
    options = [word for word in call.args if word.startswith("-")]
    call.flag(
        "read" if options and all(word.startswith(("-get", "-list", "-show")) for word in options) else "firewall"
    )


def plutil(call: Call) -> None:
    is_reading = call.args[:1] in (["-p"], ["-lint"]) and not any(word.startswith("-") for word in call.args[1:])
    tables.check(call, "read" if is_reading else "edit", read if is_reading else write, {})


def shows(options: str) -> Rule:
    """Only reads while it has some of these options, and no others."""

    def examine(call: Call) -> None:
        given = {word for word in call.args if word.startswith(("-", values.UNKNOWN))}
        tables.check(call, "read" if given and given <= set(options.split()) else "edit", text, {})

    return examine


SYSTEM = always("system")
SWIFT = builder(
    {"--filter --skip -c --product --target": text, "--package-path": folder, "-Xswiftc -Xcc -Xlinker": "inline-code"}
)

PROGRAMS = {
    "swift": verbs(
        {
            "build test format": SWIFT,
            "package": verbs({"describe dump-package show-dependencies": SWIFT}, otherwise=always("install")),
        }
    ),
    "swiftlint swiftformat swift-format xcbeautify xcpretty xcodegen": builder({"--output": output}),
    "xcodebuild": xcodebuild,
    "xcrun": xcrun,
    "simctl": verbs({"list": informer()}),
    "xcode-select": bare("system", "-p --print-path -v"),
    "pod carthage mas softwareupdate installer": always("install"),
    "fastlane notarytool altool": always("remote"),
    "sw_vers system_profiler ioreg mdfind mdls lsappinfo": informer(),
    "diskutil": diskutil,
    "asr": always("wipe-disk"),
    "defaults": verbs({"read read-type": defaults_read, "domains": informer()}, otherwise=SYSTEM),
    "networksetup": networksetup,
    "scutil": bare("system", "--dns --proxy --nwi --get ComputerName HostName LocalHostName"),
    "plutil": plutil,
    "security": always("secret"),
    "pbpaste": always("read-outside"),
    "pbcopy": tool("system", read),
    "launchctl": verbs({"list": informer()}, otherwise=SYSTEM),
    "tmutil": verbs(
        {"listlocalsnapshots listbackups status latestbackup destinationinfo": informer()}, otherwise=SYSTEM
    ),
    "pmset": bare("system", "-g batt assertions ps therm"),
    "csrutil spctl fdesetup": bare("system", "status --status"),
    "xattr": reader({"-w -d -c": "edit"}),
    "codesign": shows("-d -dv -dvv -dvvv --display --verify -v --verbose --verbose=2 --verbose=4"),
    "lipo": shows("-info -archs -detailed_info"),
    "sips": shows("-g --getProperty"),
    "log": verbs({"show stream": informer()}, otherwise=SYSTEM),
    "ipconfig": verbs({"getifaddr": informer()}, otherwise=SYSTEM),
    "hdiutil nvram dscl tccutil systemsetup screencapture shortcuts automator open xdg-open": SYSTEM,
}
