"""Labs: controls, the scenes and plots that they drive, and the stills. No SymPy is loaded."""
