"""What both games of Mille Bornes share: the cards, a car's piles, and the moves and events that lay cards."""
