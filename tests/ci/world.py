"""A pretend GitHub repository. It answers the real gh over a unix socket, or stands in for gh."""

import hashlib
import io
import itertools
import json
import re
import socketserver
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from bellhop.ci.github.replies import RUN_FIELDS


def iso(moment):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))


class World:
    def __init__(self, name="acme/app", host="github.com"):
        self.name, self.host, self.url = name, host, f"https://{host}/{name}"
        self.runs, self.pulls, self.workflows = [], [], {}
        self.log = (
            "collecting tests\n\x1b[31mAssertionError: 2 != 3\x1b[0m\n"
            "##[error]Process completed with exit code 1."
        )
        self.refusal = None  # (status, message, headers) for every request.
        self.counted = []  # The requests that count against the rate limit.
        self.unchanged = 0  # The others, which got a 304.
        self.ids = itertools.count(9001)

    def start(
        self,
        workflow="CI",
        branch="main",
        event="push",
        actor="me",
        sha="f" * 40,
        fork=None,
        ago=0,
        **fields,
    ):
        run = {
            "id": next(self.ids),
            "name": workflow,
            "workflow_id": self.workflows.setdefault(workflow, len(self.workflows) + 1),
            "display_title": "Fix the parser",
            "event": event,
            "status": "queued",
            "conclusion": None,
            "head_branch": branch,
            "head_sha": sha,
            "run_attempt": 1,
            "triggering_actor": {"login": actor},
            "head_repository": {"full_name": fork or self.name},
            **dict.fromkeys(("created_at", "run_started_at", "updated_at"), iso(time.time() - ago)),
        }
        self.runs.insert(0, run | fields)
        return self.runs[0]

    def advance(self, run, outcome, ago=0):
        going = outcome in ("queued", "in_progress", "waiting")
        status, conclusion = (outcome, None) if going else ("completed", outcome)
        run.update(status=status, conclusion=conclusion, updated_at=iso(time.time() - ago))
        return run

    def open_pull(self, number, branch, sha="f" * 40, fork=None, state="OPEN"):
        owner, name = (fork or self.name).split("/")
        head = {"headRefName": branch, "headRefOid": sha, "isCrossRepository": bool(fork)}
        where = {"headRepositoryOwner": {"login": owner}, "headRepository": {"name": name}}
        self.pulls.insert(0, {"number": number, "state": state, **head, **where})

    def request(self, target, etag=None, body=""):
        """Returns the status, the headers and the body."""
        url = urlsplit(target)
        path = (
            url.path.removeprefix("/api/v3")
            .removeprefix("/api")
            .removeprefix(f"/repos/{self.name}/actions")
        )
        if self.refusal:
            self.counted.append(path)
            return (
                self.refusal[0],
                self.refusal[2],
                json.dumps({"message": self.refusal[1]}).encode(),
            )
        reply = self._answer(path, dict(parse_qsl(url.query)), body)
        data = (
            reply
            if isinstance(reply, bytes)
            else json.dumps(reply or {"message": "Not Found"}).encode()
        )
        tag = f'W/"{hashlib.sha256(data).hexdigest()}"'
        if tag == etag:
            self.unchanged += 1
            return 304, {"Etag": tag}, b""
        self.counted.append(path)
        return 200 if reply else 404, {"Etag": tag}, data

    def _answer(self, path, query, body):
        shape = re.sub(r"\d+", "N", path)
        number = int(found[0]) if (found := re.search(r"\d+", path)) else 0
        match shape:
            case "/user":
                return {"login": "me"}
            case "/graphql":
                return {"data": {"repository": self._repository(body)}}
            case "/runs":
                return self._page(query)
            case "/workflows":
                listed = [{"id": each, "name": name} for name, each in self.workflows.items()]
                return {"workflows": listed}
            case "/workflows/N":
                return {"id": number, "name": list(self.workflows)[number - 1]}
        return self._about_a_run(shape, number)

    def _repository(self, query):
        if "pullRequests" in query:
            return {"pullRequests": {"nodes": self.pulls, "totalCount": len(self.pulls)}}
        return {"nameWithOwner": self.name, "url": self.url, "defaultBranchRef": {"name": "main"}}

    def _page(self, query):
        sha, since = query.get("head_sha"), query.get("created", "").removeprefix(">=")
        runs = [run for run in self.runs if sha in (None, run["head_sha"])]
        runs = [run for run in runs if run["created_at"] >= since]
        return {"total_count": len(runs), "workflow_runs": runs[: int(query["per_page"])]}

    def _about_a_run(self, shape, number):
        run = next((run for run in self.runs if run["id"] == number), None)
        if run is None:
            return None
        match shape:
            case "/runs/N":
                api = f"https://api.{self.host}/repos/{self.name}/actions"
                return run | {"jobs_url": f"{api}/runs/{number}/jobs"}
            case "/runs/N/jobs":
                return {"total_count": 1, "jobs": [self._job(run)]}
            case "/jobs/N":
                return self._job(run)
            case "/jobs/N/logs":
                return "\n".join(self.job_log(run)).encode()
            case "/runs/N/logs":
                return self._logs(run)
            case "/runs/N/rerun-failed-jobs":
                run.update(run_attempt=run["run_attempt"] + 1, run_started_at=iso(time.time()))
                return self.advance(run, "queued")
        return None

    def _job(self, run):
        outcome = {
            "status": run["status"],
            "conclusion": run["conclusion"],
            "started_at": run["run_started_at"],
        }
        step = {"name": "Run pytest", "number": 1, "completed_at": run["updated_at"], **outcome}
        return {"id": run["id"], "run_id": run["id"], "name": "test", "steps": [step], **outcome}

    def job_log(self, run):
        """As GitHub often gives it: the whole job, with the clean-up after the failure."""
        return [
            f"{run['updated_at'][:-1]}.5000000Z {line}"
            for line in [*self.log.split("\n"), "Post job cleanup."]
        ]

    def _logs(self, run):
        with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
            archive.writestr("0_test.txt", "\n".join(self.job_log(run)) + "\n")
        return data.getvalue()

    def serve(self, socket_path):
        world = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
                status, headers, data = world.request(
                    self.path, self.headers.get("If-None-Match"), body
                )
                self.send_response_only(status)
                kind = "application/zip" if data.startswith(b"PK") else "application/json"
                for name, value in {
                    "Content-Type": kind,
                    "Content-Length": len(data),
                    **headers,
                }.items():
                    self.send_header(name, value)
                self.end_headers()
                if data:
                    self.wfile.write(data)

            do_POST = do_GET

        server = socketserver.ThreadingUnixStreamServer(str(socket_path), Handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return server

    def gh(self, argv):
        """The exit code, output and error of gh, which makes the same requests."""
        words = [
            part
            for word in argv[1:]
            for part in (word.split("=", 1) if word.startswith("--") else [word])
        ]
        flags = dict(itertools.pairwise(words))
        if words[0] == "api":
            etag = flags.get("-H", "").removeprefix("If-None-Match: ")
            status, headers, data = self.request(f"/{words[-1]}", etag)
            head = f"HTTP/2.0 {status} Text\n" + "".join(
                f"{name}: {value}\r\n" for name, value in headers.items()
            )
            error = (
                ""
                if status == 200
                else f"gh: {json.loads(data or '{}').get('message', '')} (HTTP {status})"
            )
            return int(status != 200), (head + "\r\n") * ("-i" in words) + data.decode(), error
        try:
            return 0, self._command(words, flags), ""
        except PermissionError as error:
            return 1, "", str(error)

    def _command(self, words, flags):
        match words:
            case ["repo", "view", *_]:
                return json.dumps(self._get("/graphql")["data"]["repository"])
            case ["pr", "list", *_]:
                return json.dumps(self._list_pulls(flags))
            case ["run", "list", *_]:
                return json.dumps(self._list_runs(flags))
            case ["run", "view", *_, "--log"]:
                lines = self.job_log(self._get(f"/runs/{flags['--job']}"))
                return "\n".join(f"test\tUNKNOWN STEP\t{line}" for line in lines)
            case ["run", "view", number, *_]:
                jobs = self._get(f"/runs/{number}/jobs")["jobs"]
                return json.dumps({"jobs": [job | {"databaseId": job["id"]} for job in jobs]})
            case ["run", "rerun", number, *_]:
                return json.dumps(self._get(f"/runs/{number}/rerun-failed-jobs"))
        raise AssertionError(f"gh {words} is not modelled")

    def _list_pulls(self, flags):
        pulls = self._get("/graphql", "pullRequests")["data"]["repository"]["pullRequests"]["nodes"]
        wanted = [pull for pull in pulls if flags.get("--head") in (None, pull["headRefName"])]
        return wanted[: int(flags["--limit"])]

    def _list_runs(self, flags):
        filters = f"created={flags.get('--created', '')}&head_sha={flags.get('--commit', '')}"
        runs = self._get(f"/runs?per_page={flags['--limit']}&{filters}")["workflow_runs"]
        names = {each["id"]: each["name"] for each in self._get("/workflows")["workflows"]}
        fields = {field: RUN_FIELDS[field] for field in flags["--json"].split(",")}
        listed = [{field: run[name] or "" for field, name in fields.items()} for run in runs]
        return [run | {"workflowName": names[run["workflowDatabaseId"]]} for run in listed]

    def _get(self, path, body=""):
        status, _, data = self.request(path, body=body)
        if status != 200:
            raise PermissionError(f"HTTP {status}: {json.loads(data)['message']}")
        return json.loads(data)
