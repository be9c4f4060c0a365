name: rotlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9
  - filelock
  - ipywidgets>=8.1
  - jupyter-server-mathjax
  - jupyterlab>=4.2
  - latex2mathml>=3.77
  - matplotlib>=3.9
  - nbclient>=0.10
  - nbconvert>=7.16
  - nbval>=0.11
  - numpy>=2.0
  - pillow
  # Saved LaTeX depends on the minor version. Keep it the same in pyproject.toml.
  - sympy=1.14
  - pip
  - pip:
      - -e .
