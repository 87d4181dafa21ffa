"""What runs before every tool call. A silent call must import next to nothing."""
