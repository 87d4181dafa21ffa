"""Does this guard fire on this input? Imports nothing else of ours."""
