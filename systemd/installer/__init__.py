"""The installer: it installs, upgrades, rolls back and removes a kiosk. Run by root."""
