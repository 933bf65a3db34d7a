"""Dialogs, for what is typed once in a while. Nothing in the loop at the table waits on one."""
