"""Wiring lessonguard into agents and CI, and checking that it works."""
