"""The pages for guests and staff. The table itself imports only `access`, which is light."""
