"""Makes the starter set's guards part of the package."""
