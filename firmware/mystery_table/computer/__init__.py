"""The computer under the table: what is plugged into it, its network, its clock and upgrades."""
