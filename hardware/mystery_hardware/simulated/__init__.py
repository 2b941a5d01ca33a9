"""A chip and tags simulated at register level, shared by the tests and the virtual table."""
