"""What every feature stands on. Nothing here imports a feature."""

import gc

# A hook is over in milliseconds. By default the collector would spend a twentieth of them
# searching what has just been imported.
gc.set_threshold(100_000)
