"""Git: the trunk, proposal branches, the ledger and shared sets."""
