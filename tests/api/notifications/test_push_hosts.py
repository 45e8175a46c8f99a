"""These only ask the guard. Nothing is sent to any of the addresses."""

import pytest
from typer.testing import CliRunner

from virage_api import cli
from virage_api.domain.notifications.push_hosts import PushHosts


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/abc:def",
        "https://FCM.googleapis.com:443/wp/abc",
        "https://updates.push.services.mozilla.com/wpush/v2/abc",
        "https://web.push.apple.com/abc",
        "https://wns2-par02p.notify.windows.com/w/?token=a%2bb",
    ],
)
def test_the_browsers_services_are_allowed(endpoint):
    assert PushHosts().allow(endpoint)


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "fcm.googleapis.com/x",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com:8443/x",
        "https://fcm.googleapis.com:0/x",
        "https://fcm.googleapis.com.other.example/x",
        "https://fcm.googleapis.com@other.example/x",
        "https://other.example@fcm.googleapis.com/x",
        "https://other.example\\.push.apple.com/x",
        "https://other.example%2f.push.apple.com/x",
        "https://other.example#.push.apple.com/x",
        "https://other.example/fcm.googleapis.com",
        "https://notpush.apple.com/x",
        "https://fcm.googleapis.com/x\r\nHost: other.example",
        "https://fcm。googleapis.com/x",
        "https://xn--/x",
        "https://[::1/x",
        "http://127.0.0.1/x",
        "file:///x",
    ],
)
def test_nothing_else_is(endpoint):
    assert not PushHosts().allow(endpoint)


@pytest.mark.parametrize(
    ("listed", "allowed", "refused"),
    [
        ("push.example", "https://push.example:8443/x", "http://push.example/x"),
        ("Push.Example:8443", "https://push.example:8443/x", "https://push.example/x"),
        ("https://push.example/send/", "https://push.example/x", "https://push.example:8443/x"),
        ("http://push.example:81", "http://push.example:81/x", "http://push.example/x"),
        ("*.push.example", "https://a.push.example/x", "https://apush.example/x"),
        ("127.0.0.1:9000", "http://127.0.0.1:9000/x", "http://127.0.0.1:9001/x"),
        ("[::1]", "http://[::1]:9000/x", "http://[::1:2]:9000/x"),
    ],
)
def test_a_listed_host_is_read_as_people_write_it(listed, allowed, refused):
    assert PushHosts([listed]).allow(allowed)
    assert not PushHosts([listed]).allow(refused)


@pytest.mark.parametrize("listed", ["*", "ftp://push.example", "push.example:port", "/send"])
def test_the_server_refuses_to_start_with_one_that_is_no_host(listed):
    result = CliRunner().invoke(cli.app, ["serve", "--push-hosts", listed])
    assert result.exit_code == 2
    assert "is not a host" in result.output
