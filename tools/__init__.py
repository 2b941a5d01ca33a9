"""Scripts that make files for the project. Run each from the root: `python -m tools.NAME`."""
