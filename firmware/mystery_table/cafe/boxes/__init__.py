"""The logic of boxes and tags, which the screens and the command line share."""
