"""The scenario file, a set-up that a person can type: reading one, and exporting a fight as one."""
