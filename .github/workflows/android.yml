name: Android

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - name: Install Flet's build tool
        run: pip install flet==1.0.5 flet-cli==1.0.5
      - name: Build the APK
        # Flet fetches the Flutter that it needs.
        run: flet build apk client --yes --no-rich-output --build-number "$GITHUB_RUN_NUMBER"
      - uses: actions/upload-artifact@v4
        with:
          name: virage-apk
          path: client/build/apk/*.apk
          if-no-files-found: error
