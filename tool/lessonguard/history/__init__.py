"""Find and read transcripts, and play guards over the calls in them."""
