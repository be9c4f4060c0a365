"""Code that runs inside Pyodide: `pack` while the site is built, and `loader` in the browser."""
