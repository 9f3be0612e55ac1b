"""Runs inside the sandbox. Runs each program in a fork, and prints what an audit hook saw."""

import json
import os
import signal
import sys
import traceback

# So that a fork starts quickly, and opens no module of its own.
LOADED = "ast collections csv datetime glob hashlib io pathlib re xml.etree.ElementTree"
HARMLESS = """compile exec import os.listdir os.scandir os.walk glob.glob glob.glob/2 builtins.id
pathlib.Path.glob pathlib.Path.rglob object.__getattr__ object.__setattr__ sys._getframe
sys._getframemodulename marshal.loads code.__new__""".split()
WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND


def run(program, arguments, report):
    def audit(event, details):
        if event == "open" and details[2] & WRITING:
            seen = ["write", str(details[0])]
        elif event == "open":
            seen = ["open", str(details[0])]
        elif event in HARMLESS:
            return
        else:
            seen = [event, ""]
        os.write(report, f"\n\0{json.dumps(seen)}\n".encode())

    signal.alarm(5)
    os.dup2(report, 1)
    os.dup2(report, 2)
    sys.argv = ["-c", *arguments]
    sys.addaudithook(audit)
    try:
        exec(compile(program, "<string>", "exec"), {"__name__": "__main__"})
    except BaseException as error:
        print(*traceback.format_exception_only(error))
    sys.stdout.flush()


def main():
    for module in LOADED.split():
        __import__(module)
    job = json.load(sys.stdin)
    results = []
    for program, arguments in job["programs"]:
        reading, writing = os.pipe()
        if not (child := os.fork()):
            try:
                run(program, arguments, writing)
            finally:
                os._exit(0)
        os.close(writing)
        with open(reading, "rb") as pipe:
            output = pipe.read().decode(errors="replace")
        os.waitpid(child, 0)
        events = [json.loads(line[1:]) for line in output.split("\n") if line.startswith("\0[")]
        own = [seen for seen in events if not seen[1].startswith((sys.base_prefix, "<"))]
        results.append([own, job["mark"].lower() in output.lower()])
    print(json.dumps(results))


main()
