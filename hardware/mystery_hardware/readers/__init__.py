"""NFC readers, from the register bus up to one event per tap."""
