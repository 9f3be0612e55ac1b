"""The long-lived process behind the band, which the mod in the plugin starts."""
