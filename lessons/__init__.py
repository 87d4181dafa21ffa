"""Makes the starter set's lessons part of the package."""
