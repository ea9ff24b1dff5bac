"""The web page and its JSON routes: a thin door on the public API. It needs the extra `web`."""
