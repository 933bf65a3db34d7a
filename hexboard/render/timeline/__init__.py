"""Painters of the timeline: its lanes, and the Timesheet."""
