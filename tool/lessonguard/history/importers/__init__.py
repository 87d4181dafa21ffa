"""Rules and lessons from other tools."""
