"""The table's process: its data folder, its devices and its loop."""
