"""Labs: controls, the scenes and plots that they drive, and the stills. No SymPy is loaded."""

import logging

# On its first use matplotlib says so, which would show in red under a lab, and be saved with it.
logging.getLogger("matplotlib.font_manager").addFilter(
    lambda record: "font cache" not in record.getMessage()
)
