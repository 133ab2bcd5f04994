import json
import logging
import socket
import threading

import pytest
import uvicorn
from mistakes import build_with_mistakes
from starlette.testclient import TestClient

from colwordnet.web.app import create_app
from colwordnet.web.limits import Limits
from colwordnet.web.text_tools import MAX_CHARACTERS


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    return create_app(build_with_mistakes(tmp_path_factory.mktemp("mistakes")), Limits(workers=1))


@pytest.fixture(scope="module")
def client(app):
    return TestClient(app, base_url="http://localhost")


def test_languages(client):
    listed = client.get("/v2/languages").json()
    assert {"name": "English (GB)", "code": "en", "longCode": "en-GB"} in listed
    assert {each["code"] for each in listed} == {"en", "es"}


@pytest.mark.parametrize(
    ("fields", "status", "message"),
    [
        ({"text": "Hello."}, 400, "Missing 'language'"),
        ({"language": "en"}, 400, "either a 'text' or a 'data'"),
        ({"language": "en", "text": "a", "data": "{}"}, 400, "either a 'text' or a 'data'"),
        ({"language": "de-DE", "text": "Hallo."}, 400, "no language 'de-DE'"),
        ({"language": "en", "data": '{"annotation": [3]}'}, 400, "must be JSON"),
        ({"language": "en", "data": "secret words"}, 400, "must be JSON"),
        ({"language": "en", "text": "a" * (MAX_CHARACTERS + 1)}, 413, "at most 20,000"),
    ],
)
def test_a_bad_request_is_told_why(client, fields, status, message):
    answer = client.post("/v2/check", data=fields)
    assert answer.status_code == status and message in answer.text and "secret" not in answer.text


@pytest.mark.models
def test_offsets_count_utf16_units_and_nothing_is_logged(client, caplog):
    caplog.set_level(logging.DEBUG, "colwordnet")
    answer = client.post("/v2/check", data={"language": "auto", "text": "Hi 😀. I did a mistake. Bye."})
    (match,) = answer.json()["matches"]
    assert (match["offset"], match["length"], match["replacements"]) == (9, 3, [{"value": "made"}])
    assert (match["sentence"], match["context"]["offset"]) == ("I did a mistake.", 9)
    assert answer.headers["cache-control"] == "no-store" and "mistake" not in caplog.text


@pytest.mark.models
def test_annotated_data_has_offsets_into_the_markup(client):
    parts = [
        {"markup": "<p>", "interpretAs": "\n\n"},
        {"text": "I "},
        {"markup": "<b>"},
        {"text": "did"},
        {"markup": "</b>"},
        {"text": " a mistake. Give me an "},
        {"markup": "<i>"},
        {"text": "advice."},
    ]
    fields = {"language": "en-US", "data": json.dumps({"annotation": parts})}
    word, across = client.post("/v2/check", data=fields).json()["matches"]
    assert (word["offset"], word["length"], word["replacements"]) == (8, 3, [{"value": "made"}])
    assert (across["offset"], across["length"], across["replacements"]) == (35, 12, [])


@pytest.mark.models
@pytest.mark.parametrize(
    ("choice", "kinds"),
    [
        ({}, ["COLLOCATE", "PREPOSITION"]),
        ({"disabledRules": "COLWORDNET_COLLOCATE"}, ["PREPOSITION"]),
        ({"disabledCategories": "COLLOCATIONS"}, []),
        ({"enabledOnly": "true", "enabledRules": "COLWORDNET_COLLOCATE"}, ["COLLOCATE"]),
    ],
)
def test_rules_can_be_switched_off(client, choice, kinds):
    fields = {"language": "en", "text": "I did a mistake. It depends of you."} | choice
    matches = client.post("/v2/check", data=fields).json()["matches"]
    assert [match["rule"]["id"] for match in matches] == [f"COLWORDNET_{kind}" for kind in kinds]


@pytest.mark.models
def test_an_independent_client(app, monkeypatch):
    import language_tool_python

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            address = f"http://127.0.0.1:{listener.getsockname()[1]}"
            tool = language_tool_python.LanguageTool("en-US", remote_server=address)
            assert tool.correct("😀 I did a mistake in the strong rain.") == "😀 I made a mistake in the heavy rain."
        finally:
            server.should_exit = True
            thread.join()
