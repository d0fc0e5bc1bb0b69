# For systems without Pango: `conda env create -f environment.yaml`, then `conda activate shiftlab`.
name: shiftlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pango
  - pip
  - pip:
      - .
