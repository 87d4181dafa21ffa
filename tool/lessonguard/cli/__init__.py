"""The commands: read arguments, call down, print."""
