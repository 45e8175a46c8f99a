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
      - name: Unpack the signing key
        # Android lets an APK update another only if one key signed both. docs/install.md says how to make it.
        env:
          KEY_STORE: ${{ secrets.ANDROID_KEY_STORE }}
        run: |
          : "${KEY_STORE:?Set the secret ANDROID_KEY_STORE, or no later APK could update this one.}"
          base64 --decode <<< "$KEY_STORE" > "$RUNNER_TEMP/virage.jks"
      - name: Build the APK
        env:
          FLET_ANDROID_SIGNING_KEY_STORE: ${{ runner.temp }}/virage.jks
          FLET_ANDROID_SIGNING_KEY_STORE_PASSWORD: ${{ secrets.ANDROID_KEY_STORE_PASSWORD }}
          FLET_ANDROID_SIGNING_KEY_ALIAS: virage
          SERVER_HOST: ${{ vars.SERVER_HOST }}
        # Flet fetches the Flutter that it needs.
        run: >
          flet build apk client --yes --no-rich-output --build-number "$GITHUB_RUN_NUMBER"
          ${SERVER_HOST:+--deep-linking-scheme https --deep-linking-host "$SERVER_HOST"}
      - uses: actions/upload-artifact@v4
        with:
          name: virage-apk
          path: client/build/apk/*.apk
          if-no-files-found: error
