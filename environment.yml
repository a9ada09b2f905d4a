# The tested classroom set. Binder reads this file as text: keep "python=" and "-e ." as they are.
# See "Python versions" in docs/contributing.md.
name: linreg-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - chardet=7.4
  - ipywidgets=8.1
  - jupyterlab=4.6
  - matplotlib-base=3.11
  - numpy=2.5
  - pandas=3.0
  - pillow=12.3
  - psutil=7.2
  - scikit-learn=1.9
  - seaborn-base=0.13
  - tqdm=4.70
  - pip
  - pip:
      - python-calamine==0.12.*
      - -e .
