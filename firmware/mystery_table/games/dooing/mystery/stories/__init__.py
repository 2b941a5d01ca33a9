"""The crimes and the manners of speech, which are data that a café can add to."""
