"""All that speaks to Discord: it reads an interaction, runs one action and draws the outcome."""
