"""Answers that earlier releases gave, beside the stores that they wrote."""

_NEW_IN_A_REQUEST = {"/v1/reviews/": {"fair": True}, "/v1/surveys/": {"question": "solve"}}


def assert_it_is_as_recorded(answer, path, recorded):
    if path.endswith("/deals"):
        assert answer.text == recorded, path
        return
    if new := _NEW_IN_A_REQUEST.get(path[: path.rindex("/") + 1]):
        recorded = recorded | {"request": recorded["request"] | new}
    assert answer.json() == recorded, path
