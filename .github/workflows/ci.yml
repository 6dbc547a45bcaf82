name: Test and build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-22.04 # a package needs libraries as new as its builder's
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: bash .ci/run
      - run: sudo apt-get install -y dpkg-dev patchelf imagemagick xclip libcups2 libwayland-cursor0
      - run: .venv/bin/python packaging/build.py
      - run: sudo apt-get install -y ./dist/*.deb
      - run: .venv/bin/python packaging/check.py /usr/bin/sawbones
      - run: .venv/bin/pip wheel --no-deps --wheel-dir dist .
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: |
            dist/*.deb
            dist/*.whl

  windows:
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest -q -n auto
      - run: |
          choco install nsis --yes --no-progress
          Add-Content $env:GITHUB_PATH "${env:ProgramFiles(x86)}\NSIS"
      - run: python packaging/build_windows.py
      - run: Start-Process (Get-Item dist\*-setup.exe) /S -Wait
      - run: python packaging/check.py "$env:LOCALAPPDATA\Programs\Sawbones\sawbones-cli.exe" --no-window
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: dist/*-setup.exe

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest -q -n auto
      - run: python packaging/build.py
      - run: python packaging/check.py dist/Sawbones.app/Contents/MacOS/sawbones --no-window
      - run: ditto -c -k --keepParent dist/Sawbones.app dist/Sawbones.zip # keeps its links and permissions
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: dist/Sawbones.zip
