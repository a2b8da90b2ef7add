name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.13"

      - name: Install the system's packages
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          uv run python -c 'from app.system import LIBRARIES; print(*LIBRARIES.values())' |
            xargs sudo apt-get install -y -qq xvfb xauth libgl1-mesa-dri fonts-dejavu-core

      # Only Linux has Xvfb. On one desktop, the windows of tests that run at once would take each other's focus.
      - name: Keep the windows off the screen
        if: runner.os != 'Linux'
        shell: bash
        run: echo QT_QPA_PLATFORM=offscreen >>"$GITHUB_ENV"
      - name: Show Qt the fonts, which it does not find off the screen
        if: runner.os == 'Windows'
        shell: bash
        run: echo "QT_QPA_FONTDIR=$WINDIR/Fonts" >>"$GITHUB_ENV"

      - run: uv run pytest
