from bellhop.base.config import Settings, setting


class CheckpointSettings(Settings, name="checkpoints"):
    enabled = setting(True, "Copy what a shell command could destroy, for `bellhop undo`.")
    max_mb = setting(200, "The most that one checkpoint holds.")
    total_mb = setting(2000, "The most that all checkpoints hold. The oldest go first.")
    days = setting(7, "How long a checkpoint is kept.")
