"""The table, the cards and the pictures that both games of Mille Bornes share."""
