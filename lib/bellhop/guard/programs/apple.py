"""Swift, Xcode and macOS's own tools."""

from bellhop.guard import rules
from bellhop.guard.rulekit import real_systems, tables, variables
from bellhop.guard.rulekit.access import folder, project, read, text
from bellhop.guard.rulekit.call import Call, Handler
from bellhop.guard.rulekit.options import FLAG, Options
from bellhop.guard.rulekit.tables import always, bare, builder, lister, reader, tool, verbs
from bellhop.guard.rulekit.writes import output, write
from bellhop.shell import values

XCODE: Options = {
    "-scheme -target -configuration -destination -sdk -arch": text,
    "-testPlan -only-testing -skip-testing": text,
    "-quiet -list -json -version -showsdks -showBuildSettings -showdestinations": FLAG,
    "-skipMacroValidation -skipPackagePluginValidation -showTestPlans -verbose": FLAG,
    "-disableAutomaticPackageResolution -onlyUsePackageVersionsFromResolvedFile": FLAG,
    "-enableCodeCoverage -parallel-testing-enabled -destination-timeout -jobs": text,
    "-enableAddressSanitizer -enableThreadSanitizer -test-iterations": text,
    "-project -workspace": project,
    "-derivedDataPath -resultBundlePath": output,
}
XCODE_ACTIONS = ("build", "test", "clean", "analyze", "build-for-testing", "test-without-building")
XCODE_SETTINGS = ("CODE_SIGN", "ONLY_ACTIVE_ARCH=")
ERASING = "erase zerodisk randomdisk partition reformat deletecontainer deletevolume"


def xcodebuild(call: Call) -> None:
    call.args = [
        word for word in call.args if not word.startswith(("-only-testing:", "-skip-testing:"))
    ]
    arguments = tables.check(call, rules.BUILD, project, XCODE)
    if arguments.unlisted:
        call.flag(rules.UNCLEAR_OPTION, "one that xcodebuild is not known to take")
    for word in arguments.operands:
        _check_xcode_operand(call, word)
    if any(word.startswith("test") for word in arguments.operands):
        real_systems.check_target(call)


def _check_xcode_operand(call: Call, word: str) -> None:
    name, equals, value = word.partition("=")
    if word in XCODE_ACTIONS or (equals and word.startswith(XCODE_SETTINGS)):
        return
    if equals:
        variables.check_exported(call, name, value)
    else:
        call.flag(rules.INSTALL, f"xcodebuild {word}")


def xcrun(call: Call) -> None:
    if call.args[:1] in (["--find"], ["-f"], ["--show-sdk-path"], ["--show-sdk-version"]):
        call.flag(rules.READ)
    else:
        tables.wrapper({"--sdk": text})(call)


def swift_run(call: Call) -> None:
    call.flag(rules.PROJECT_CODE, "program")
    tables.unknown(call)


def diskutil(call: Call) -> None:
    action = " ".join(call.args[:2]).lower()
    if action.split()[:1] in (["list"], ["info"]) or action in ("apfs list", "apfs listsnapshots"):
        call.flag(rules.READ)
    elif any(word in action for word in ERASING.split()):
        call.flag(rules.WIPE_DISK, f"diskutil {action}")
    else:
        call.flag(rules.SYSTEM, f"diskutil {action}")


def defaults_read(call: Call) -> None:
    """Other applications keep tokens in their preferences."""
    domain = "".join(call.args[:1])
    if domain.startswith(("com.apple.", "NSGlobalDomain", "-g")) and "/" not in domain:
        call.flag(rules.READ)
    else:
        call.flag(rules.READ_OUTSIDE)


def networksetup(call: Call) -> None:
    options = [word for word in call.args if word.startswith("-")]
    if options and all(word.startswith(("-get", "-list", "-show")) for word in options):
        call.flag(rules.READ)
    else:
        call.flag(rules.FIREWALL)


def plutil(call: Call) -> None:
    options = [word for word in call.args if word.startswith("-")]
    if options in (["-p"], ["-lint"]) and options == call.args[:1]:
        tables.check(call, rules.READ, read, {})
    else:
        tables.check(call, rules.EDIT, write, {})


def shows(options: str) -> Handler:
    """Only reads while it has some of these options, and no others."""

    def examine(call: Call) -> None:
        given = {word for word in call.args if word.startswith(("-", values.UNKNOWN))}
        if given and given <= set(options.split()):
            tables.check(call, rules.READ, text, {})
        else:
            tables.check(call, rules.EDIT, text, {})

    return examine


SYSTEM = always(rules.SYSTEM)
SWIFT = builder(
    {
        "--filter --skip -c --product --target": text,
        "--package-path": folder,
        "-Xswiftc -Xcc -Xlinker": rules.INLINE_CODE,
    }
)

PROGRAMS = {
    "swift": verbs(
        {
            "build test format": SWIFT,
            "run": swift_run,
            "package": verbs(
                {"clean describe dump-package show-dependencies": SWIFT},
                otherwise=always(rules.INSTALL),
            ),
        }
    ),
    "swiftlint swiftformat swift-format xcbeautify xcpretty xcodegen": builder(
        {"--output": output}
    ),
    "xcodebuild": xcodebuild,
    "xcrun": xcrun,
    "simctl": verbs({"list": lister()}),
    "xcode-select": bare(rules.SYSTEM, "-p --print-path -v"),
    "pod carthage mas softwareupdate installer": always(rules.INSTALL),
    "fastlane notarytool altool": always(rules.REMOTE),
    "sw_vers system_profiler ioreg mdfind mdls lsappinfo": lister(),
    "diskutil": diskutil,
    "asr": always(rules.WIPE_DISK),
    "defaults": verbs({"read read-type": defaults_read, "domains": lister()}, otherwise=SYSTEM),
    "networksetup": networksetup,
    "scutil": bare(rules.SYSTEM, "--dns --proxy --nwi --get ComputerName HostName LocalHostName"),
    "plutil": plutil,
    "security": always(rules.SECRET),
    "pbpaste": always(rules.READ_OUTSIDE),
    "pbcopy": tool(rules.SYSTEM, read),
    "launchctl": verbs({"list": lister()}, otherwise=SYSTEM),
    "tmutil": verbs(
        {"listlocalsnapshots listbackups status latestbackup destinationinfo": lister()},
        otherwise=SYSTEM,
    ),
    "pmset": bare(rules.SYSTEM, "-g batt assertions ps therm"),
    "csrutil spctl fdesetup": bare(rules.SYSTEM, "status --status"),
    "xattr": reader({"-w -d -c": rules.EDIT}),
    "codesign": shows("-d -dv -dvv -dvvv --display --verify -v --verbose --verbose=2 --verbose=4"),
    "lipo": shows("-info -archs -detailed_info"),
    "sips": shows("-g --getProperty"),
    "log": verbs({"show stream": lister()}, otherwise=SYSTEM),
    "ipconfig": verbs({"getifaddr": lister()}, otherwise=SYSTEM),
    "hdiutil nvram dscl tccutil systemsetup screencapture shortcuts automator": SYSTEM,
    "open xdg-open": SYSTEM,
}
