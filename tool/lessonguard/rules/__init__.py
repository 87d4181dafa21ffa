"""Lessons and guards as files: YAML, schemas, the gate and the index compiler."""
