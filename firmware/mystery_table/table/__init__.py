"""What the table does with each tap and press. Scenes decide; they never paint."""
