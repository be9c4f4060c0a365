"""Derivations: the notation, the steps, their referee, and the widgets that show them."""
