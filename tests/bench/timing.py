"""What the benchmarks share. Each has `measure(home)`, which yields the results of `goal`."""

import json
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TOOLS = ROOT / ".tools"
BASELINE = [sys.executable, "-c", "import json"]


def environment(home, **extra):
    return {
        "HOME": str(home),
        "PATH": "/usr/local/bin:/opt/homebrew/bin:/usr/bin:/bin",
        "LANG": "C.UTF-8",
        **extra,
    }


def npm_peer(package, version):
    """Installs a peer and returns its command."""
    folder = TOOLS / "peers" / package
    if not (folder / "node_modules/.bin" / package).exists():
        flags = ["--silent", "--no-audit", "--no-fund", "--ignore-scripts", "--prefix", folder]
        subprocess.run(["npm", "install", *flags, f"{package}@{version}"], check=True)
    return folder / "node_modules/.bin" / package


def medians(commands, event, env, cwd, rounds=5, runs=10):
    """Milliseconds for each named argv, by hyperfine. Short rounds spread the noise over all."""
    times = {name: [] for name in commands}
    with tempfile.TemporaryDirectory() as folder:
        stdin, report = Path(folder, "event.json"), Path(folder, "report.json")
        stdin.write_text(json.dumps(event))
        # Older versions of hyperfine have no --input. It subtracts the time of the shell.
        lines = [
            f"exec {shlex.join(map(str, argv))} < {shlex.quote(str(stdin))}"
            for argv in commands.values()
        ]
        for _ in range(rounds):
            flags = ["--warmup", "2", "--runs", str(runs), "--export-json", report]
            subprocess.run(
                ["hyperfine", *flags, *lines], env=env, cwd=cwd, check=True, capture_output=True
            )
            for name, result in zip(
                commands, json.loads(report.read_text())["results"], strict=True
            ):
                times[name] += result["times"]
    result = {name: statistics.median(seconds) * 1000 for name, seconds in times.items()}
    print("   " + ", ".join(f"{name} {ms:.1f} ms" for name, ms in result.items()), flush=True)
    return result


def goal(label, value, at_most, unit=""):
    met = value <= at_most
    mark = "ok  " if met else "MISS"
    print(f"{mark} {label}: {value:.2f}{unit} (at most {at_most:g}{unit})", flush=True)
    return met
