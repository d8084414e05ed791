"""The real process over TLS, directly and through a proxy. It inherits no proxy setting."""

import shutil
import ssl
import subprocess
import sys
from base64 import b64encode

import pytest
import truststore

from bot.chat.gateway.network import Connector
from bot.config import Settings
from tests.support.loopback import PATIENCE, loopback, until
from tests.support.payloads import User
from tests.support.proxy import proxy_to
from tests.support.workers import Process

ANN = User(101)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    path = tmp_path_factory.mktemp("tls") / "loopback.pem"
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=loopback -days 1"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", path, "-out", path]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    return str(path)


@pytest.fixture
async def fake(certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    async with loopback(tls) as fake:
        fake.deadline = PATIENCE
        yield fake


@pytest.fixture
async def proxy(fake):
    async with proxy_to(fake.address) as proxy:
        yield proxy


async def play(fake):
    """Cause a response, a deletion with its token, and a follow-up."""
    first = (await fake.command(ANN, fake.place(), "start", first="me")).message
    await fake.command(ANN, first.place, "move", square="A1")
    challenge = (await fake.command(ANN, fake.place(), "start", opponent=User(102))).message
    declined = await fake.tap(User(102), challenge, "Decline")
    await until(lambda: declined.followups and fake.commands)
    await until(lambda: first.id not in fake.messages)


@pytest.mark.parametrize("name", ["HTTPS_PROXY", "https_proxy"])
async def test_everything_goes_through_the_proxy(fake, proxy, certificate, tmp_path, name):
    settings = {name: f"http://me:s3cret@{proxy.address}", "SSL_CERT_FILE": certificate}
    async with Process(fake, tmp_path, NO_PROXY="localhost,.test", **settings) as worker:
        await play(fake)
    check = Process(fake, tmp_path, [sys.executable, "-m", "bot", "check"], **settings)
    assert await (await check.launch()).exit_status() == 0
    assert set() < fake.client_ports <= proxy.ports
    assert all(b64encode(b"me:s3cret").decode() in greeting for greeting in proxy.greetings)
    assert "s3cret" not in worker.output


@pytest.mark.parametrize("hosts", ["*", "localhost, 127.0.0.1"])
async def test_no_proxy_is_honoured(fake, proxy, certificate, tmp_path, hosts):
    settings = {
        "HTTPS_PROXY": f"socks5://{proxy.address}",
        "NO_PROXY": hosts,
        "SSL_CERT_FILE": certificate,
    }
    async with Process(fake, tmp_path, **settings):
        await play(fake)
    assert proxy.greetings == []


async def test_a_proxy_that_refuses_is_named_without_its_password(proxy, ttt):
    proxy.refuses = True
    status, output = await ttt("run", HTTPS_PROXY=f"http://me:s3cret@{proxy.address}")
    assert (status, "Check HTTPS_PROXY" in output, "s3cret" in output) == (1, True, False)


async def test_a_proxy_of_another_kind_is_named(fake, tmp_path):
    worker = await Process(fake, tmp_path, HTTPS_PROXY="socks5://me:s3cret@127.0.0.1:1").launch()
    assert await worker.exit_status() == 1
    assert "HTTPS_PROXY is not" in worker.output
    assert "s3cret" not in worker.output


async def test_a_certificate_that_the_system_does_not_trust_is_refused(fake, tmp_path):
    worker = await Process(fake, tmp_path).launch()
    assert await worker.exit_status() == 1
    assert "certificate" in worker.output
    assert fake.requests == []


async def test_the_operating_system_is_asked_about_certificates():
    async with Connector(Settings()) as connector:
        assert isinstance(connector._ssl, truststore.SSLContext)
