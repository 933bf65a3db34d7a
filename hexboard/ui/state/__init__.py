"""What a window holds: the fight, the selection, playback, settings and the autosave."""
