"""The one look that paper, screen and web pages share: palette, fonts and emblems."""

from mystery_table.art.emblems import PLAYER_EMBLEMS, emblem_names, emblem_svg

__all__ = ["PLAYER_EMBLEMS", "emblem_names", "emblem_svg"]
