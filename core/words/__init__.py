"""How a text is tokenised and tagged, and how its words are used."""
