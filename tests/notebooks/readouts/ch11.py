def cases():
    yield {"presses": 1}, {"file": "rotlib_anki"}
