"""What reviewers read: cards, changes in behaviour and statistics."""
