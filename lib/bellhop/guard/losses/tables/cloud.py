"""Cloud accounts. There a deletion is a loss, unless what goes is small or is made again."""

from bellhop.guard.losses.rows import QUIET, Table

GONE = "delete {} for good, with `{command}`"
FILES = "delete the stored files ({})"
MIRROR = "delete the files that only the destination has"
BUCKET = "delete the bucket {}"

# Settings, links between things, and single items.
AWS_SMALL = """
    *-message *-message-batch *-item *-object *-tags *-tagging *-policy *-policy-version *-alarms
    *-rule *-route *-cors *-website *-lifecycle *-configuration *-config *-concurrency *-alias
    *-change-set *-log-stream *-filter *-dashboards *-session *-subscription *-mapping *-schedule
    *-parameter
    *-listener *-access-key *-login-profile *-permission *-layer-version *-cache-policy
"""
SMALL = """
    config configurations context contexts alias extension components cache tag tags label labels
    env appsettings setting settings rule rules firewall-rules firewall-rule assignment lock
    revisions revision versions executions jobs job message ssh-key ssh-keys record records alert
"""


def _any_of(words: str) -> str:
    return "|".join(words.split())


TABLE: Table = {
    "aws": {
        "s3 rm --recursive": FILES,
        "s3 rb": BUCKET,
        "s3 sync --delete": MIRROR,
        f"* {_any_of(AWS_SMALL)}": QUIET,
        "* delete-*|terminate-*|purge-*|batch-delete-*|force-delete-*": GONE,
        "* schedule-key-deletion|close-account|deregister-image": GONE,
        "": QUIET,
    },
    "gcloud": {
        "storage rm -r|-R|--recursive": FILES,
        "storage rm ... gs://**": FILES,
        "storage rsync --delete-unmatched-destination-objects": MIRROR,
        "... secrets|kms ... destroy": GONE,
        "... backups restore": "overwrite the database",
    },
    "gsutil": {
        "rm ... gs://**": FILES,
        "rm -r|-R|-a": FILES,
        "rb": BUCKET,
        "rsync -d !-n": MIRROR,
        "": QUIET,
    },
    "az": {
        "storage blob|file|entity delete": QUIET,
        "... delete-batch": FILES,
        "deployment delete": QUIET,  # Only the record of one.
        "deployment * delete": QUIET,
    },
    "gcloud az doctl hcloud linode-cli vultr-cli scw oci openstack ibmcloud civo exo aliyun": {
        f"... {_any_of(SMALL)} delete|rm": QUIET,
        "... list|describe|show|create|deploy|get|ssh|read": QUIET,
        "... delete|destroy|terminate|purge|bulk-delete|*-delete": GONE,
        "": QUIET,
    },
    "azcopy": {"rm|remove --recursive": FILES, "sync --delete-destination": MIRROR},
    "heroku": {
        "destroy|apps:destroy|apps:delete|addons:destroy|addons:remove|*backups:delete": GONE
    },
    "fly flyctl": {
        "destroy": GONE,
        "apps|app|volumes|volume|vol|postgres|pg|mpg|redis|storage destroy|delete|rm": GONE,
        "machine|machines|m": QUIET,
    },
    "vercel vc": {"remove|rm": GONE, "project|projects|domains|domain rm|remove": GONE},
    "netlify ntl": {"sites:delete": GONE},
    "railway": {"delete": GONE, "volume|environment|service|project delete|rm|remove": GONE},
    "wrangler": {
        "delete": "delete the worker {}",
        "d1|queues|vectorize|kv:namespace delete": GONE,
        "r2|kv|pages bucket|namespace|project|bulk delete": GONE,
    },
    "firebase": {"*:databases:delete|*:sites:delete|*:backups:delete|functions:delete": GONE},
    "supabase": {"projects|branches delete": GONE, "storage rm -r|--recursive": FILES},
    "neon neonctl pscale": {"branch|branches delete|reset": GONE},
    "xata": {"branch|dbs delete": GONE},
    "cf": {"delete|delete-service|delete-space|delete-org": GONE},
    "vault bao": {
        "kv destroy": GONE,
        "kv metadata delete": GONE,
        "secrets disable": "delete every secret under {}",
    },
    "s3cmd": {
        "del|rm s3://**": FILES,
        "rb": BUCKET,
        "del|rm -r|--recursive": FILES,
        "sync --delete-removed": MIRROR,
    },
    "s5cmd": {"rb": BUCKET, "rm": FILES, "sync --delete": MIRROR},
    "mc mcli": {"rb": BUCKET, "rm -r|--recursive": FILES, "mirror --remove": MIRROR},
    "b2": {"rm -r|--recursive": FILES, "sync --delete": MIRROR},
    "rclone": {
        "-n": QUIET,
        "purge|delete|cleanup": FILES,
        "sync !--backup-dir": MIRROR,
        "": QUIET,
    },
    "hdfs hadoop": {"dfs|fs -r|-R|-rmr -rm|-rmr": FILES, "namenode -format": "format the cluster"},
}
