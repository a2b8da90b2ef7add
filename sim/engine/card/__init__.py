"""Running the `margolus` versions on a graphics card. The card itself comes from `app`."""
