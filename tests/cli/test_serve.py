import signal
import socket
import subprocess
import sys

import httpx2
import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="There is no SIGINT to send.")
def test_it_serves_on_loopback_until_interrupted(tmp_path):
    command = [sys.executable, "-c", "from underlay.cli import main; main()", "serve"]
    command += ["--port", "0", "--drafts", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            assert "<title>Underlay" in httpx2.get(address, timeout=120, trust_env=False).text
            server.send_signal(signal.SIGINT)
            assert server.wait(120) == 0
        finally:
            server.kill()


def test_a_port_in_use_is_refused_in_one_line(underlay, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = underlay("serve", "--port", taken.getsockname()[1], "--drafts", tmp_path)
    assert result.status == 2
    assert "another --port" in result.err
