"""From transcripts and the rules of other tools to lessons."""
