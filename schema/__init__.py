"""Makes the JSON Schemas part of the package."""
