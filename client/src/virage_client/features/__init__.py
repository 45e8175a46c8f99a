"""The screens, in a folder for each feature. `app.router` imports each when it is first shown."""
