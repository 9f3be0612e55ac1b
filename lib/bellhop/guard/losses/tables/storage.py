"""Backups, volumes, and what else a machine stores outside its files."""

from bellhop.guard.losses.rows import QUIET, Table

BACKUPS = "delete backups ({})"
VOLUME = "delete the volume {} and all that is on it"

TABLE: Table = {
    "restic rustic": {"forget|prune !-n": BACKUPS, "": QUIET},
    "borg borgmatic": {"delete|prune|repo-delete|rdelete !-n !--cache-only": BACKUPS},
    "kopia": {"snapshot delete|expire --delete": BACKUPS, "snapshot": QUIET},
    "duplicity": {"remove-* --force": BACKUPS, "": QUIET},
    "duplicacy": {"prune !-d": BACKUPS},
    "rdiff-backup": {"--remove-older-than": BACKUPS, "remove": BACKUPS},
    "tarsnap": {"-d|--nuke": BACKUPS},
    "tmutil": {"delete*|thinlocalsnapshots": BACKUPS},
    "timeshift": {"--delete|--delete-all": BACKUPS},
    "snapper": {"delete|remove|rm|delete-config": BACKUPS},
    "pgbackrest": {"expire|stanza-delete": BACKUPS},
    "bup": {"rm|prune-older": BACKUPS},
    "barman": {"delete": BACKUPS},
    "wal-g": {"delete --confirm": BACKUPS, "": QUIET},
    "velero": {"backup delete": BACKUPS, "delete backup|backups": BACKUPS},
    "lvremove vgremove pvremove": {"!-t|--test": VOLUME},
    "lvreduce": {"!-t|--test": "cut off the end of the volume {}"},
    "lvm": {"lvremove|vgremove|pvremove": VOLUME},
    "zfs zpool": {
        "-n": QUIET,
        "destroy|labelclear": VOLUME,
        "rollback": "drop every change since {}",
    },
    "btrfs": {"sub* del*": VOLUME},
    "mdadm": {"--zero-superblock": "erase the array's records on {}"},
    "rbd": {"rm|remove": VOLUME, "snap purge|rm": BACKUPS},
    "ceph": {"osd pool delete|rm": VOLUME, "fs rm": VOLUME},
    "diskutil": {"apfs delete*": VOLUME},
    "userdel deluser": {"-r|--remove|--remove-home": "delete the home folder of {}"},
    "security": {"delete-keychain": "delete the keychain {}"},
    "gpg gpg2": {"--delete-secret-keys|--delete-secret-key": "delete a private key"},
    "pass gopass": {"rm|remove|delete -r|--recursive": "delete the passwords in {}"},
}
